#include "dialects/pir/ops.h"

namespace irpad::pir {
namespace {

void verifyFlags(OpVerifier& verifier, const Operation& op, std::string_view key) {
  const Attribute attribute = op.attribute(key);
  if (!attribute || attribute.isPoisoned()) return;
  const auto array = attribute.dyn_cast<ArrayAttribute>();
  const std::span<const Attribute> flags = array ? array.elements() : std::span(&attribute, 1);
  const bool areFlags = std::all_of(flags.begin(), flags.end(), [](Attribute flag) {
    return flag.isa<BoolAttribute>() || (flag.isa<OpaqueAttribute>() && flag.cast<OpaqueAttribute>().isNull());
  });
  const size_t results = op.results().size();
  if (array && areFlags && flags.size() == results) return;

  const Report report = verifier.warning("pir-result-flags"_code, op, key)
                        << "has " << counted(results, "result") << ", so " << inQuotes(key) << " should be an array of "
                        << counted(results, "bool") << ", but it is " << attribute;
  if (!areFlags || flags.empty()) return;
  std::vector<Attribute> mended(flags.begin(), flags.end());
  mended.resize(results, flags.back());
  report.fix("Give each result one entry", sourceOf(op).find(key).value,
             ArrayAttribute::get(op.context(), mended).str());
}

/// Why `dist` does not fit its mesh, as the end of a sentence. Empty if it does.
std::string misfitOf(TensorDistAttribute dist, ProcessMeshAttribute opMesh) {
  const ProcessMeshAttribute mesh = dist.mesh() ? dist.mesh() : opMesh;
  if (!mesh) return "";
  const auto axes = static_cast<int64_t>(mesh.shape().size());
  const auto outside = [&](int64_t axis) {
    return concat("names mesh axis ", axis, ", but its mesh has ", axes == 1 ? "only axis 0" : concat(axes, " axes"));
  };
  for (const int64_t axis : dist.dimsMapping()) {
    if (axis < -1 || axis >= axes) return outside(axis);
  }
  for (const PartialAxis& partial : dist.partial()) {
    if (partial.axis < 0 || partial.axis >= axes) return outside(partial.axis);
  }
  // Placements can say more than a mapping can: that several axes split one dimension, or split it unevenly.
  const auto written = dist.placements();
  const auto saysMore = [](std::string_view placement) { return placement.find(',') != std::string_view::npos; };
  if (written.empty() || std::any_of(written.begin(), written.end(), saysMore)) return "";
  const std::vector<std::string> implied = TensorDistAttribute::placementsFor(axes, dist.dimsMapping(), dist.partial());
  if (written.size() != implied.size())
    return concat("has ", counted(written.size(), "placement"), ", but its mesh needs ", axes);
  const auto [found, expected] = std::mismatch(written.begin(), written.end(), implied.begin());
  if (found == written.end()) return "";
  return concat("has ", inQuotes(*found), " for mesh axis ", found - written.begin(), ", where the rest of it says ",
                inQuotes(*expected));
}

/// One warning at most, since an op repeats each distribution several times.
void verifyAxes(OpVerifier& verifier, const Operation& op, OperationDistAttribute own) {
  std::string misfit;
  const auto check = [&](Handle holder, SourceRange where) {
    holder.walk([&](Handle part) {
      if (!misfit.empty() || !part.isa<TensorDistAttribute>()) return;
      misfit = misfitOf(part.cast<TensorDistAttribute>(), own ? own.mesh() : ProcessMeshAttribute());
      if (!misfit.empty()) verifier.warning("pir-mesh-axis"_code, op, where) << "has a distribution that " << misfit;
    });
  };
  for (const Value& result : op.results()) {
    if (result.type().isa<DistTensorType, VecType>()) check(result.type(), rangeOf(result));
  }
  if (own) check(own, sourceOf(op).find(OperationDistAttribute::kKey).value);
}

bool describesType(Attribute entry, Type type) {
  const auto array = entry.dyn_cast<ArrayAttribute>();
  if (const auto vec = type.dyn_cast<VecType>(); vec && array) {
    return std::equal(array.elements().begin(), array.elements().end(), vec.elements().begin(), vec.elements().end(),
                      describesType);
  }
  const auto dist = entry.dyn_cast<TensorDistAttribute>();
  const auto tensor = type.dyn_cast<DistTensorType>();
  return !dist || !tensor || dist.agreesWith(tensor.distribution());
}

template <typename Item>
void verifyEntries(OpVerifier& verifier, const Operation& op, std::span<const Attribute> entries, std::span<Item> items,
                   std::string_view noun) {
  // The ops that put a tensor on a mesh have no entry for the tensor as it was.
  const auto isDistributed = [](const Item& item) { return item.type().template isa<DistTensorType>(); };
  if (entries.empty() && std::none_of(items.begin(), items.end(), isDistributed)) return;
  if (entries.size() != items.size()) {
    verifier.warning("pir-op-dist-attr"_code, op, OperationDistAttribute::kKey)
        << "has " << counted(items.size(), noun) << ", but its 'op_dist_attr' describes " << entries.size();
    return;
  }
  for (const Item& item : items) {
    if (describesType(entries[item.index()], item.type())) continue;
    verifier.warning("pir-op-dist-attr"_code, op, rangeOf(item))
        << "distributes " << noun << " #" << item.index()
        << " one way in its type and another in 'op_dist_attr', which has " << entries[item.index()];
  }
}

template <typename Class>
Class expectKind(OpVerifier& verifier, const Operation& op, Code code, std::string_view key, std::string_view what) {
  const Attribute attribute = op.attribute(key);
  const bool isEnforced = op.definition() && op.definition()->findAttribute(key);
  if (attribute && !attribute.isPoisoned() && !attribute.isa<Class>() && !isEnforced) {
    verifier.warning(code, op, key) << "needs " << inQuotes(key) << " to be " << what << ", but it is " << attribute;
  }
  return attribute.dyn_cast_or_null<Class>();
}

}  // namespace

void verifyConventions(OpVerifier& verifier, const Operation& op) {
  if (op.isBroken()) return;
  verifyFlags(verifier, op, kStopGradient);
  for (const std::string_view key : kPersistableKeys) verifyFlags(verifier, op, key);
  expectKind<PlaceAttribute>(verifier, op, "pir-exec-backend"_code, "exec_backend", "a place such as 'Place(gpu:0)'");

  const auto dist =
      expectKind<OperationDistAttribute>(verifier, op, "pir-op-dist-attr"_code, OperationDistAttribute::kKey,
                                         "a mesh with an entry for each operand and result");
  verifyAxes(verifier, op, dist);
  if (!dist) return;
  verifyEntries(verifier, op, dist.operands(), op.operands(), "operand");
  verifyEntries(verifier, op, dist.results(), op.results(), "result");
}

}  // namespace irpad::pir
