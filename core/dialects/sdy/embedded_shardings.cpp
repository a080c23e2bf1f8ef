#include "dialects/sdy/embedded_shardings.h"

#include "dialects/sdy/checks.h"
#include "formats/mlir/reader.h"
#include "ops/function.h"

namespace irpad::sdy {
namespace {

constexpr std::string_view kFrontendKey = "mhlo.frontend_attributes";
constexpr std::string_view kMeshesEntry = "xla.sdy.meshes";
constexpr std::string_view kShardingEntry = "xla.sdy.sharding";
constexpr std::string_view kInEntry = "xla.sdy.in_shardings";
constexpr std::string_view kOutEntry = "xla.sdy.out_shardings";

/// Empty if there is none.
std::string_view entryOf(const AttributeSite& frontend, std::string_view entry) {
  const auto dictionary = frontend.value.dyn_cast_or_null<DictionaryAttr>();
  return dictionary ? stringValue(dictionary.lookup(entry)) : std::string_view();
}

ShardingSite readEntry(AttributeSite frontend, std::string_view entry, size_t item) {
  const std::string_view text = entryOf(frontend, entry);
  frontend.value = text.empty() ? Attribute() : Attribute::parse(frontend.op->context(), text);
  return {frontend, item};
}

class EmbeddedChecker {
 public:
  explicit EmbeddedChecker(OpVerifier& verifier) : verifier_(verifier), places_(verifier.text()) {}

  void check(const Operation& op) {
    forEachSignatureSite(op, kFrontendKey,
                         [&](const AttributeSite& site, Type type) { checkEntry(site, kShardingEntry, {&type, 1}); });
    const AttributeSite own = siteOn(op, kFrontendKey);
    if (!own || op.isBroken()) return;
    checkEntry(own, kMeshesEntry, {});
    checkEntry(own, kShardingEntry, typesOf(op.results()));
    checkEntry(own, kOutEntry, typesOf(op.results()));
    checkEntry(own, kInEntry, typesOf(op.operands()));
  }

 private:
  void checkEntry(const AttributeSite& site, std::string_view entry, std::span<const Type> types) {
    const std::string_view text = entryOf(site, entry);
    if (text.empty()) return;
    const auto locate = [&] {
      const SourceRange literal = places_.valueIn(places_.of(site), entry);
      return literal.empty() ? nameRangeOf(*site.op) : literal;
    };
    warnInString(verifier_.diagnostics(), verifier_.text(), text, locate, [&](ReportPart report) {
      Diagnostics faults;
      const Attribute value = readAttribute(site.op->context(), SourceText(std::string(text)), faults);
      if (faults.errorCount() > 0) {
        report(faults.all().front().code, faults.all().front().range) << faults.all().front().message;
      } else if (entry != kMeshesEntry) {
        checkShardings(*site.op, value, types, report);
      }
    });
  }

  bool checkShardings(const Operation& op, Attribute value, std::span<const Type> types, ReportPart report) {
    const auto lone = value.dyn_cast_or_null<ShardingAttr>();
    const auto list = value.dyn_cast_or_null<ShardingListAttr>();
    if (!lone && !list)
      return report("attribute-constraint"_code, {}) << "this should spell a sharding, or a list of them";
    const std::span<const ShardingAttr> shardings = list ? list.shardings() : std::span(&lone, 1);
    // HLO may have packed several values into a tuple.
    const bool areTypesKnown = !types.empty() && !sourceOf(op).isLoose && !types.front().isa<TupleType>();
    if (areTypesKnown && shardings.size() != types.size()) {
      return report("sharding-count"_code, {}) << "this has " << counted(std::ssize(shardings), "sharding")
                                               << ", but is for " << counted(std::ssize(types), "value");
    }
    const auto reportPath = [&](Code code, ShardingPath) { return report(code, {}); };
    for (size_t index = 0; index < shardings.size(); ++index) {
      const ShardingAttr sharding = shardings[index];
      const MeshAttr mesh = findEmbeddedMesh(sharding, op, verifier_.symbols());
      if (!mesh) {
        const Operation* module = moduleAround(op);
        // Meshes that cannot be read have their own warning.
        const AttributeSite frontend = siteOn(*module, kFrontendKey);
        const bool areUnread = !entryOf(frontend, kMeshesEntry).empty() && !readEntry(frontend, kMeshesEntry, 0);
        return sourceOf(*module).isPartial || areUnread ||
               report("undefined-symbol"_code, {}) << "the module has no mesh named " << sharding.mesh();
      }
      if (!checkAxes(sharding, mesh, reportPath) ||
          !checkType(sharding, mesh, areTypesKnown ? types[index] : Type(), reportPath))
        return false;
    }
    return true;
  }

  OpVerifier& verifier_;
  AttributePlaces places_;
};

}  // namespace

ShardingSite embeddedSite(const Value& value) {
  const Operation* op = value.definingOp();
  if (!op) return readEntry(siteOfArgument(value, kFrontendKey), kShardingEntry, 0);
  const AttributeSite frontend = siteOn(*op, kFrontendKey);
  return readEntry(frontend, entryOf(frontend, kOutEntry).empty() ? kShardingEntry : kOutEntry, value.index());
}

ShardingSite embeddedDemand(const OpOperand& use) {
  return readEntry(siteOn(use.owner(), kFrontendKey), isEmbeddedConstraint(use.owner()) ? kShardingEntry : kInEntry,
                   use.index());
}

ShardingSite embeddedResultSite(const Operation& function, size_t index) {
  return readEntry(signatureSite(function, kResultAttributes, index, kFrontendKey), kShardingEntry, 0);
}

bool isEmbeddedConstraint(const Operation& op) {
  if (op.operands().size() != 1 || op.results().size() != 1 ||
      entryOf(siteOn(op, kFrontendKey), kShardingEntry).empty())
    return false;
  const std::string_view target = stringValue(op.attribute("call_target_name"));
  return target == "Sharding" || target == "xla.sdy.FuncResultSharding";
}

bool isEmbedded(const AttributeSite& site) { return site.key == kFrontendKey; }

MeshAttr findEmbeddedMesh(ShardingAttr sharding, const Operation& user, SymbolTables& symbols) {
  const Operation* module = moduleAround(user);
  if (const MeshAttr mesh = findMesh(sharding, user, symbols); mesh || !module) return mesh;
  const auto meshes =
      readEntry(siteOn(*module, kFrontendKey), kMeshesEntry, 0).value.dyn_cast_or_null<DictionaryAttr>();
  return meshes ? meshes.lookup(sharding.mesh().cast<SymbolRefAttr>().root()).dyn_cast_or_null<MeshAttr>() : MeshAttr();
}

void checkEmbeddedShardings(OpVerifier& verifier, const Operation& root) {
  if (!mayUseKeys(root.context(), {kMeshesEntry, kShardingEntry, kInEntry, kOutEntry})) return;
  EmbeddedChecker checker(verifier);
  root.walk([&](const Operation& op) { checker.check(op); });
}

}  // namespace irpad::sdy
