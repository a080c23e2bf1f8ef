#include "dialects/tf_type/constraints.h"
#include "dialects/tf_type/types.h"
#include "dialects/tfg/definitions.h"
#include "dialects/tfg/node.h"
#include "dialects/tfg/node_syntax.h"
#include "dialects/tfg/region_attr.h"
#include "formats/mlir/syntax_slots.h"
#include "ops/builtin_constraints.h"
#include "ops/value_list.h"

namespace irpad::tfg {
namespace {

using namespace constraints;
using enum AttributeDefinition::Presence;
using tf_type::kI1Tensor;
using tf_type::kI32Tensor;

constexpr std::string_view kYield = "tfg.yield";
constexpr std::string_view kConditionOp = "tfg.condition";
constexpr std::string_view kSizes = OpDefinition::kOperandSegmentSizes;

constexpr Constraint kRegionAttr{"a #tfg.region_attrs", is<RegionAttr>, "#tfg.region_attrs"};

/// `(` types `)` (`->` `(` types `)`)?
bool readLoopType(OpParser& parser, SlotReader& slots) {
  const uint32_t begin = parser.position();
  std::vector<Type> inputs;
  std::vector<Type> results;
  if (!parser.parseTypes(inputs, Delimiter::Paren)) return false;
  if (parser.consume(TokenKind::Arrow) && !parser.parseTypes(results, Delimiter::Paren)) return false;
  slots.setTypes(0, inputs, parser.rangeFrom(begin));
  slots.setTypes(1, results, parser.rangeFrom(begin));
  return true;
}

void writeLoopType(OpPrinter& printer, const SlotValues& slots) {
  (printer << '(').printList(slots.types(0));
  if (const std::vector<Type> results = slots.types(1); !results.empty()) (printer << ") -> (").printList(results);
  printer << ')';
}

constexpr CustomPart kLoopType{"LoopType", readLoopType, writeLoopType};

// Checks

/// A region's arguments are data, and then as many control twins.
std::span<BlockArgument* const> dataArguments(const Region& region) {
  const auto arguments = region.front()->arguments();
  return arguments.first(arguments.size() / 2);
}

bool verifyControlTwins(OpVerifier& verifier, const Operation& op, const Region& region) {
  const auto arguments = region.front()->arguments();
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Type type = arguments[i]->type();
    if (type.isPoisoned()) return false;
    if (arguments.size() % 2 == 0 && isControl(type) == (i >= arguments.size() / 2)) continue;
    return verifier.error("tfg-control-arguments"_code, op, rangeOf(*arguments[i]))
           << "needs a region's data arguments to be followed by as many control arguments, but argument #" << i
           << " of " << arguments.size() << " is " << type;
  }
  return true;
}

bool verifyCompatible(OpVerifier& verifier, const Operation& op, const ValueList& found, const ValueList& expected) {
  return verifySameTypes(verifier, "tf-control-flow-types"_code, op, found, expected, {tf_type::areCastCompatible});
}

/// What the terminator of `region` passes on. Nothing if it is not a well-formed `name`.
std::optional<ValueList> passedOn(OpVerifier& verifier, const Operation& op, const Region& region,
                                  std::string_view name) {
  const Operation* last = region.front()->back();
  if (last && last->name() != name) {
    return verifier.error("wrong-terminator"_code, op).note(nameRangeOf(*last), "the last op")
           << "needs this region to end with " << inQuotes(name) << ", but it ends with " << inQuotes(last->name());
  }
  if (!last || !last->isWellFormed()) return std::nullopt;
  const bool isCondition = name == kConditionOp;
  return ValueList(operandGroup(*last, isCondition ? 1 : 0), "operand", isCondition ? "the condition" : "the yield",
                   nameRangeOf(*last));
}

/// `kept` may be null.
void verifyKeptAttributes(OpVerifier& verifier, const Operation& op, std::string_view key, Attribute kept,
                          const Region& region, size_t resultCount) {
  if (!kept) return;
  const auto check = [&](ArrayAttr list, size_t count, std::string_view noun) {
    if (list.size() == count) return;
    verifier.error("tf-list-length"_code, op, key) << "has a region with " << counted(count, noun) << ", but "
                                                   << inQuotes(key) << " has attributes for " << list.size();
  };
  check(kept.cast<RegionAttr>().argumentAttributes(), dataArguments(region).size(), "argument");
  check(kept.cast<RegionAttr>().resultAttributes(), resultCount, "result");
}

void verifyBranch(OpVerifier& verifier, const Operation& op, const Region& region, std::string_view key,
                  Attribute kept) {
  const auto yielded = passedOn(verifier, op, region, kYield);
  if (!yielded || !verifyCompatible(verifier, op, {dataResults(op), "result"}, *yielded)) return;
  verifyKeptAttributes(verifier, op, key, kept, region, yielded->size);
}

void verifyIfRegion(OpVerifier& verifier, const Operation& op) {
  verifyBranch(verifier, op, op.region(0), "then_region_attrs", op.attribute("then_region_attrs"));
  verifyBranch(verifier, op, op.region(1), "else_region_attrs", op.attribute("else_region_attrs"));
}

void verifyCaseRegion(OpVerifier& verifier, const Operation& op) {
  const auto listOf = [&](std::string_view key) -> ArrayAttr {
    const auto list = op.attribute<ArrayAttr>(key);
    if (!list || list.size() == op.regions().size()) return list;
    return verifier.error("tf-list-length"_code, op, key)
           << "has " << counted(op.regions().size(), "region") << ", but " << inQuotes(key) << " has attributes for "
           << list.size();
  };
  listOf("branch_attrs");
  const ArrayAttr kept = listOf("region_attrs");
  for (size_t i = 0; i < op.regions().size(); ++i) {
    verifyBranch(verifier, op, op.region(i), "region_attrs", kept ? kept.elements()[i] : Attribute());
  }
}

void verifyWhileRegion(OpVerifier& verifier, const Operation& op) {
  const Region& condition = op.region(0);
  const Region& body = op.region(1);
  const auto forwarded = passedOn(verifier, op, condition, kConditionOp);
  const auto yielded = passedOn(verifier, op, body, kYield);
  if (!verifyControlTwins(verifier, op, condition) || !verifyControlTwins(verifier, op, body) || !forwarded || !yielded)
    return;
  const ValueList tested(dataArguments(condition), "argument", "the condition", labelOf(*condition.front()));
  const ValueList carried(dataArguments(body), "argument", "the body", labelOf(*body.front()));
  const auto fit = [&](const ValueList& a, const ValueList& b) { return verifyCompatible(verifier, op, a, b); };
  if (!fit({dataOperands(op), "operand"}, tested) || !fit(*forwarded, carried) || !fit(*yielded, tested) ||
      !fit({dataResults(op), "result"}, *forwarded)) {
    return;
  }
  verifyKeptAttributes(verifier, op, "cond_region_attrs", op.attribute("cond_region_attrs"), condition, 1);
  verifyKeptAttributes(verifier, op, "body_region_attrs", op.attribute("body_region_attrs"), body, yielded->size);
}

void verifyForRegion(OpVerifier& verifier, const Operation& op) {
  const Region& body = op.region(0);
  const auto arguments = body.front()->arguments();
  if (arguments.empty() || (!arguments[0]->type().isPoisoned() && !kI32Tensor.accepts(arguments[0]->type()))) {
    verifier.error("tf-control-flow-types"_code, op).note(labelOf(*body.front()), "the body")
        << "needs its body to take the counter, a tensor of i32, as its first argument";
    return;
  }
  const auto yielded = passedOn(verifier, op, body, kYield);
  if (!verifyControlTwins(verifier, op, body) || !yielded) return;
  const ValueList carried(dataArguments(body).subspan(1), "carried argument", "the body", labelOf(*body.front()));
  const auto fit = [&](const ValueList& a, const ValueList& b) { return verifyCompatible(verifier, op, a, b); };
  if (fit({operandGroup(op, 3), "initial value"}, carried) && fit(*yielded, carried) &&
      fit({dataResults(op), "result"}, *yielded)) {
    verifyKeptAttributes(verifier, op, "region_attrs", op.attribute("region_attrs"), body, yielded->size);
  }
}

}  // namespace

void defineRegionControlFlow(AddOp addOp) {
  const ValueDefinition controls{"ctls", &kControl, Arity::Variadic};
  const AttributeDefinition sizes{kSizes, &kDenseI32ArrayAttr};
  const auto region = [](std::string_view name, Arity arity = Arity::One) {
    return RegionDefinition{name, arity, 1, 1};
  };
  const auto add = [&](std::initializer_list<std::string_view> names, OpDefinition definition) {
    definition.traits = Trait::GraphRegions | Trait::SingleBlock;
    definition.results = {{"outs", &orOpaque<kTensor>, Arity::Variadic}, {"ctl", &kControl}};
    definition.defaultDialect = kDialectName;
    definition.nameResults = nameNodeResults;
    for (const std::string_view name : names) {
      definition.name = name;
      addOp(definition);
    }
  };
  add({"tfg.IfRegion", "tfg.StatelessIfRegion", "tfg.StatefulIfRegion"},
      {.summary = "Runs one of its two regions, as its condition says.",
       .operands = {{"cond", &kI1Tensor}, controls},
       .attributes = {{"then_attrs", &kDictionaryAttr, Optional},
                      {"else_attrs", &kDictionaryAttr, Optional},
                      {"then_region_attrs", &kRegionAttr, Optional},
                      {"else_region_attrs", &kRegionAttr, Optional}},
       .regions = {region("then_region"), region("else_region")},
       .terminator = kYield,
       .syntax = "$cond (` ` `[` $ctls^ `]`)? `then` explicit($then_region) `else` explicit($else_region) attr-dict "
                 "`:` functional-type($cond, $outs)",
       .verify = verifyIfRegion});
  add({"tfg.CaseRegion", "tfg.StatelessCaseRegion", "tfg.StatefulCaseRegion"},
      {.summary = "Runs the region that its index picks, or the last if the index is out of range.",
       .operands = {{"branch_index", &kI32Tensor}, controls},
       .attributes = {{"branch_attrs", &kDictionaryArrayAttr, Optional},
                      {"region_attrs", &arrayOf<kRegionAttr>, Optional}},
       .regions = {region("branches", Arity::Variadic)},
       .terminator = kYield,
       .syntax = "$branch_index (` ` `[` $ctls^ `]`)? (explicit($branches)^)? attr-dict "
                 "`:` functional-type($branch_index, $outs)",
       .verify = verifyCaseRegion});
  add({"tfg.WhileRegion", "tfg.StatelessWhileRegion", "tfg.StatefulWhileRegion"},
      {.summary = "Passes its operands through its second region for as long as its first says so.",
       .operands = {{"init", &orOpaque<kTensor>, Arity::Variadic}, controls},
       .attributes = {{"parallel_iterations", &kI64Attr},
                      {"cond_attrs", &kDictionaryAttr, Optional},
                      {"body_attrs", &kDictionaryAttr, Optional},
                      {"cond_region_attrs", &kRegionAttr, Optional},
                      {"body_region_attrs", &kRegionAttr, Optional},
                      sizes},
       .regions = {region("cond_region"), region("body_region")},
       .syntax = "(`(` $init^ `)`)? (` ` `[` $ctls^ `]`)? $cond_region `do` $body_region attr-dict "
                 "(`:` functional-type($init, $outs)^)?",
       .verify = verifyWhileRegion});
  add({"tfg.ForRegion"},
      {.summary = "Passes its operands through its region once for each value of a counter.",
       .operands = {{"start", &kI32Tensor},
                    {"limit", &kI32Tensor},
                    {"delta", &kI32Tensor},
                    {"init", &orOpaque<kTensor>, Arity::Variadic},
                    controls},
       .attributes = {{"body_attrs", &kDictionaryAttr, Optional}, {"region_attrs", &kRegionAttr, Optional}, sizes},
       .regions = {region("body_region")},
       .terminator = kYield,
       .syntax = "(`(` $init^ `)`)? (` ` `[` $ctls^ `]`)? `from` $start `to` $limit `by` $delta explicit($body_region) "
                 "attr-dict `:` custom<LoopType>(type($start..$init), type($outs))",
       .customParts = {&kLoopType},
       .verify = verifyForRegion});
  addOp({
      .name = kYield,
      .summary = "Ends a region, and hands its operands to the op around it.",
      .traits = Trait::Terminator | Trait::Pure | Trait::YieldsResults,
      .operands = {{"args", &orOpaque<kTensor>, Arity::Variadic}, controls},
      .attributes = {sizes},
      .syntax = "(`(` $args^ `)`)? (` ` `[` $ctls^ `]`)? attr-dict (`:` type($args)^)?",
  });
  addOp({
      .name = kConditionOp,
      .summary = "Ends a loop's condition: its other operands go to the body if the first holds, else out of the loop.",
      .traits = Trait::Terminator | Trait::Pure,
      .operands = {{"cond", &kI1Tensor}, {"args", &orOpaque<kTensor>, Arity::Variadic}, controls},
      .attributes = {sizes},
      .syntax = "$cond `:` type($cond) (` ` `(` $args^ `)`)? (` ` `[` $ctls^ `]`)? attr-dict (`:` type($args)^)?",
  });
}

}  // namespace irpad::tfg
