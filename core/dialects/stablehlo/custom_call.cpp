#include "dialects/stablehlo/definitions.h"
#include "ir/dense_array.h"

namespace irpad::stablehlo {
namespace {

using namespace constraints;

/// The way of calling in which the configuration is a dictionary, and buffers may be passed.
constexpr int64_t kTypedInterface = 4;

constexpr Constraint kApiVersions = valueBetween(0, kTypedInterface);
constexpr Constraint kLayoutList = arrayOf<allOf<containerOf<kDenseElementsAttr, kIndex>, ofRank<1>>>;

int64_t apiVersionOf(const Operation& op) { return op.attribute("api_version") ? integerOf(op, "api_version") : 1; }

void checkConfiguration(OpVerifier& verifier, const Operation& op) {
  const Attribute configuration = op.attribute("backend_config");
  const bool isTyped = apiVersionOf(op) == kTypedInterface;
  if (!configuration || configuration.isa<DictionaryAttr>() == isTyped) return;
  verifier.error("custom-call"_code, op, "backend_config")
      << "has the 'api_version' " << apiVersionOf(op) << ", so 'backend_config' must be "
      << (isTyped ? "a dictionary" : "a string");
}

/// A layout lists a tensor's dimensions, the one that changes fastest in memory first.
bool needLayouts(OpVerifier& verifier, const Operation& op, std::string_view key, std::span<const Type> types) {
  const std::span<const Attribute> layouts = op.attribute<ArrayAttr>(key).elements();
  const auto fault = [&] { return verifier.error("custom-call"_code, op, key); };
  if (layouts.size() != types.size()) {
    return fault() << "needs " << counted(std::ssize(types), "layout") << " in " << inQuotes(key) << ", but has "
                   << layouts.size();
  }
  for (size_t i = 0; i < types.size(); ++i) {
    if (types[i].isa<TupleType>()) return fault() << "cannot give a layout to " << types[i];
    const auto shaped = types[i].dyn_cast<ShapedType>();
    if (shaped && !shaped.hasRank()) continue;
    const std::vector<int64_t> order = integersIn(layouts[i]);
    HashSet<int64_t> seen;
    const auto isNew = [&](int64_t dimension) {
      return 0 <= dimension && dimension < std::ssize(order) && seen.insert(dimension).second;
    };
    if (std::ssize(order) == (shaped ? shaped.rank() : 0) && std::ranges::all_of(order, isNew)) continue;
    return fault() << "needs layout #" << i << " in " << inQuotes(key) << " to name each dimension of " << types[i]
                   << " once";
  }
  return true;
}

void checkLayouts(OpVerifier& verifier, const Operation& op) {
  const bool ofOperands = static_cast<bool>(op.attribute("operand_layouts"));
  if (ofOperands != static_cast<bool>(op.attribute("result_layouts"))) {
    verifier.error("custom-call"_code, op, ofOperands ? "operand_layouts" : "result_layouts")
        << "needs both 'operand_layouts' and 'result_layouts', or neither";
  } else if (ofOperands && needLayouts(verifier, op, "operand_layouts", typesOf(op.operands()))) {
    const std::vector<Type> results = typesOf(op.results());
    const bool isOneTuple = results.size() == 1 && results[0].isa<TupleType>();
    needLayouts(verifier, op, "result_layouts", isOneTuple ? results[0].cast<TupleType>().types() : results);
  }
}

/// What the indices lead to inside nested tuples. Null if there is no such thing.
Type partAt(Type type, std::span<const int64_t> path) {
  for (const int64_t index : path) {
    const auto tuple = type.dyn_cast_or_null<TupleType>();
    type = tuple && 0 <= index && index < std::ssize(tuple.types()) ? tuple.types()[index] : Type();
  }
  return type;
}

/// What an alias's path into the results starts from.
Type resultsAsOne(const Operation& op) {
  return op.results().size() == 1 ? op.result(0).type() : TupleType::get(op.context(), typesOf(op.results()));
}

void checkAliases(OpVerifier& verifier, const Operation& op) {
  constexpr std::string_view kKey = "output_operand_aliases";
  const auto aliases = op.attribute<ArrayAttr>(kKey);
  if (!aliases || aliases.size() == 0) return;
  const Type results = resultsAsOne(op);
  for (const Attribute each : aliases.elements()) {
    const auto alias = each.cast<RecordAttr>();
    const int64_t index = alias.integer(AliasOperand);
    const Type given = 0 <= index && index < std::ssize(op.operands())
                           ? partAt(op.operand(index).type(), alias.integers(AliasOperandPath))
                           : Type();
    const Type made = partAt(results, alias.integers(AliasOutputPath));
    if (given && given == made) continue;
    const Report report = verifier.error("custom-call"_code, op, kKey);
    given&& made ? report << "lets a " << made << " take the memory of a " << given << ", but the two need one type"
                 : report << "has no such " << (given ? "result" : "operand") << " as an alias names";
    return;
  }
}

/// Three targets make and end buffers. `takes` and `gives` are `'t'` for a tensor, `'b'` for a buffer, or nothing.
struct BufferCall {
  std::string_view target;
  std::string_view takes;
  std::string_view gives;
  std::string_view words;
};
constexpr BufferCall kBufferCalls[] = {
    {"CreateBuffer", "", "b", "no operands, and a memref as its result"},
    {"Pin", "t", "b", "a tensor as its operand, and a memref like it as its result"},
    {"Unpin", "b", "t", "a memref as its operand, and a tensor like it as its result"}};

/// Visits the path to each buffer in `type`.
void forEachBuffer(Type type, std::vector<int64_t>& path, FunctionRef<void()> visit) {
  if (type.isa<MemRefType>()) visit();
  if (!type.isa<TupleType>()) return;
  path.push_back(0);
  for (const Type item : type.cast<TupleType>().types()) {
    forEachBuffer(item, path, visit);
    ++path.back();
  }
  path.pop_back();
}

/// Any other target makes no buffer, so each that it gives is one that it was given.
void checkBuffersAreAliased(OpVerifier& verifier, const Operation& op) {
  const auto aliases = op.attribute<ArrayAttr>("output_operand_aliases");
  HashSet<Attribute> aliased;
  for (const Attribute alias : aliases ? aliases.elements() : std::span<const Attribute>()) {
    aliased.insert(alias.cast<RecordAttr>().values()[AliasOutputPath]);
  }
  std::vector<int64_t> path;
  bool areAll = true;
  forEachBuffer(resultsAsOne(op), path,
                [&] { areAll = areAll && aliased.contains(DenseArrayAttr::ofIntegers(op.context(), 64, path)); });
  if (!areAll)
    verifier.error("custom-call"_code, op) << "gives a buffer, which must be an operand's in 'output_operand_aliases'";
}

void checkBuffers(OpVerifier& verifier, const Operation& op) {
  const auto call = std::ranges::find(kBufferCalls, stringValue(op.attribute("call_target_name")), &BufferCall::target);
  if (call == std::end(kBufferCalls)) return checkBuffersAreAliased(verifier, op);
  const auto sortsOf = [](std::span<const Type> types) {
    std::string sorts;
    for (const Type type : types) sorts += type.isa<MemRefType>() ? 'b' : type.isa<TensorType>() ? 't' : '?';
    return sorts;
  };
  const auto areAlike = [](Type a, Type b) {
    return elementTypeOrSelf(a) == elementTypeOrSelf(b) && haveCompatibleShapes(a, b);
  };
  if (sortsOf(typesOf(op.operands())) == call->takes && sortsOf(typesOf(op.results())) == call->gives &&
      (call->takes.empty() || areAlike(op.operand(0).type(), op.result(0).type()))) {
    return;
  }
  verifier.error("custom-call"_code, op, "call_target_name")
      << "of " << inQuotes(call->target) << " needs " << call->words;
}

/// The targets that only mark a tensor give it back as it is, and a few work element by element. What any other does is
/// not known.
void knownTargetRule(OpRule& rule) {
  constexpr std::string_view kMarkers[] = {"Sharding",     "annotate_device_placement", "MoveToHost",
                                           "MoveToDevice", "LayoutConstraint",          "InspectSharding"};
  constexpr std::string_view kElementwise[] = {"X64SplitLow", "X64SplitHigh", "X64Combine", "mhlo.erf", "mhlo.tan"};
  const std::string_view target = rule.text("call_target_name");
  if (std::ranges::count(kMarkers, target) > 0) return families::passAlong(rule);
  if (std::ranges::count(kElementwise, target) == 0 || rule.op().results().size() != 1) return;
  // The state of a random generator is needed whole, so its halves are joined in one piece.
  const auto uses = rule.op().result(0).uses();
  const auto isState = [](const OpOperand& use) { return use.owner().name().ends_with(".rng_bit_generator"); };
  std::any_of(uses.begin(), uses.end(), isState) && rule.operand(0).rank() == 1
      ? families::reorder(rule, {{0}}, FactorRole::Whole)
      : families::elementwise(rule);
}

}  // namespace

void defineCustomCall(Ops& ops) {
  ops.add({
      .name = "stablehlo.custom_call",
      .operands = {{"inputs", &kCustomCallValue, Arity::Variadic}},
      .results = {{"results", &kCustomCallValue, Arity::Variadic}},
      .attributes = {{"call_target_name", &kBareSymbol},
                     flag("has_side_effect"),
                     {"backend_config", &anyOf<kStringAttr, kDictionaryAttr>, kOptional},
                     {"api_version", &allOf<kI32Attr, kApiVersions>, kOptional, "1 : i32"},
                     {"called_computations", &arrayOf<kFlatSymbolRefAttr>, kOptional, "[]"},
                     {"operand_layouts", &kLayoutList, kOptional},
                     {"result_layouts", &kLayoutList, kOptional},
                     {"output_operand_aliases", &arrayOf<recordOf<kinds::kAlias>>, kOptional, "[]"}},
      .syntax = "$call_target_name `(` $inputs `)` attr-dict `:` functional-type(operands, results)",
      .checks = {checkConfiguration, checkLayouts, checkAliases, checkBuffers},
      .dimensions = knownTargetRule,
      .toleratedShapes = ShapeFaults::All,
  });
}

}  // namespace irpad::stablehlo
