#include "builtin/constraints.h"
#include "dialects/tf_type/constraints.h"
#include "dialects/tf_type/types.h"
#include "dialects/tfg/definitions.h"
#include "dialects/tfg/node.h"
#include "dialects/tfg/node_syntax.h"
#include "dialects/tfg/region_attr.h"
#include "ir/dense_array.h"
#include "ir/value_list.h"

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

// Syntax. The control result is never written, so a syntax string cannot say these.

/// The operands of a region op, as they are read.
struct Operands {
  std::vector<ValueUse> fixed;
  std::vector<ValueUse> initial;
  std::vector<ValueUse> controls;

  bool parseFixed(OpParser& parser) {
    const auto use = parser.parseValueUse();
    if (use) fixed.push_back(*use);
    return use.has_value();
  }
  /// (`(` values `)`)?
  bool parseInitial(OpParser& parser) {
    return !parser.at(TokenKind::LParen) || parser.parseValueUses(initial, Delimiter::Paren);
  }
  /// (`[` values `]`)?
  bool parseControls(OpParser& parser) {
    return !parser.at(TokenKind::LBracket) || parser.parseValueUses(controls, Delimiter::Bracket);
  }

  /// Gives the op its operands and results.
  bool finish(OpParser& parser, OperationState& state, std::span<const Type> inputs, std::span<const Type> results,
              SourceRange typesRange) {
    Context& context = parser.context();
    if (state.name->definition->findAttribute(kSizes)) {
      std::vector<int64_t> sizes(fixed.size(), 1);
      sizes.push_back(static_cast<int64_t>(initial.size()));
      sizes.push_back(static_cast<int64_t>(controls.size()));
      state.setAttribute(context, kSizes, DenseArrayAttr::ofIntegers(context, 32, sizes));
    }
    state.resultTypes.assign(results.begin(), results.end());
    state.resultTypes.push_back(tf_type::ControlType::get(context));
    fixed.insert(fixed.end(), initial.begin(), initial.end());
    if (!parser.addOperands(state, fixed, inputs, typesRange)) return false;
    addOperandsOrControls(parser, state, controls, {});
    return true;
  }

  /// dictionary? `:` function-type. A loop that carries nothing leaves out the type.
  bool parseTail(OpParser& parser, OperationState& state) {
    if (!parser.parseOptionalAttributes(state)) return false;
    if (fixed.empty() && !parser.at(TokenKind::Colon)) return finish(parser, state, {}, {}, parser.gap());
    if (!parser.parseToken(TokenKind::Colon, "before the op's type")) return false;
    const uint32_t begin = parser.position();
    const FunctionType type = parser.parseFunctionType();
    return type && finish(parser, state, type.inputs(), type.results(), parser.rangeFrom(begin));
  }
};

/// A region that always has its block.
bool parseBody(OpParser& parser, OperationState& state) {
  Region* region = parser.parseRegion(state);
  if (region && region->empty()) region->append(Block::create(parser.context()));
  return region != nullptr;
}

void printBody(OpPrinter& printer, std::string_view before, const Region& region) {
  printer << before;
  printer.printRegion(region, {});
}

/// ` : (A, B)`
void printInputTypes(OpPrinter& printer, const Operation& op) {
  printer << " : (";
  printer.printTypes(dataOperands(op));
  printer << ')';
}

void printTail(OpPrinter& printer, const Operation& op) {
  printer.printOptionalAttributes(op.allAttributes(), {kSizes});
  if (dataOperands(op).empty() && dataResults(op).empty()) return;
  printInputTypes(printer, op);
  printer << " -> ";
  printer.printResultTypes(typesOf(dataResults(op)));
}

/// value controls `then` region `else` region tail
bool readIf(OpParser& parser, OperationState& state) {
  Operands operands;
  return operands.parseFixed(parser) && operands.parseControls(parser) && parser.parseKeyword("then") &&
         parseBody(parser, state) && parser.parseKeyword("else") && parseBody(parser, state) &&
         operands.parseTail(parser, state);
}

void writeIf(OpPrinter& printer, const Operation& op) {
  printer << ' ' << op.operand(0);
  printControlOperands(printer, controlOperands(op));
  printBody(printer, " then ", op.region(0));
  printBody(printer, " else ", op.region(1));
  printTail(printer, op);
}

/// value controls region,* tail
bool readCase(OpParser& parser, OperationState& state) {
  Operands operands;
  return operands.parseFixed(parser) && operands.parseControls(parser) &&
         (!parser.at(TokenKind::LBrace) ||
          parser.parseList(Delimiter::None, [&] { return parseBody(parser, state); })) &&
         operands.parseTail(parser, state);
}

void writeCase(OpPrinter& printer, const Operation& op) {
  printer << ' ' << op.operand(0);
  printControlOperands(printer, controlOperands(op));
  for (size_t i = 0; i < op.regions().size(); ++i) printBody(printer, i == 0 ? " " : ", ", op.region(i));
  printTail(printer, op);
}

/// initial controls region `do` region tail
bool readWhile(OpParser& parser, OperationState& state) {
  Operands operands;
  return operands.parseInitial(parser) && operands.parseControls(parser) && parseBody(parser, state) &&
         parser.parseKeyword("do") && parseBody(parser, state) && operands.parseTail(parser, state);
}

void writeWhile(OpPrinter& printer, const Operation& op) {
  printDataOperands(printer, dataOperands(op));
  printControlOperands(printer, controlOperands(op));
  printBody(printer, " ", op.region(0));
  printBody(printer, " do ", op.region(1));
  printTail(printer, op);
}

/// initial controls `from` value `to` value `by` value region dictionary? `:` `(` types `)` (`->` `(` types `)`)?
bool readFor(OpParser& parser, OperationState& state) {
  Operands operands;
  if (!operands.parseInitial(parser) || !operands.parseControls(parser)) return false;
  for (const std::string_view keyword : {"from", "to", "by"}) {
    if (!parser.parseKeyword(keyword) || !operands.parseFixed(parser)) return false;
  }
  if (!parseBody(parser, state) || !parser.parseOptionalAttributes(state) ||
      !parser.parseToken(TokenKind::Colon, "before the op's type")) {
    return false;
  }
  const uint32_t begin = parser.position();
  std::vector<Type> inputs;
  std::vector<Type> results;
  return parser.parseTypes(inputs, Delimiter::Paren) &&
         (!parser.consume(TokenKind::Arrow) || parser.parseTypes(results, Delimiter::Paren)) &&
         operands.finish(parser, state, inputs, results, parser.rangeFrom(begin));
}

void writeFor(OpPrinter& printer, const Operation& op) {
  printDataOperands(printer, op.operandGroup(3));
  printControlOperands(printer, controlOperands(op));
  printer << " from " << op.operand(0) << " to " << op.operand(1) << " by " << op.operand(2);
  printBody(printer, " ", op.region(0));
  printer.printOptionalAttributes(op.allAttributes(), {kSizes});
  printInputTypes(printer, op);
  if (dataResults(op).empty()) return;
  printer << " -> (";
  printer.printTypes(dataResults(op));
  printer << ')';
}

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
    return verifier.error("tfg-control-arguments"_code, op, arguments[i]->range())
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
    return verifier.error("wrong-terminator"_code, op).note(last->nameRange(), "the last op")
           << "needs this region to end with " << inQuotes(name) << ", but it ends with " << inQuotes(last->name());
  }
  if (!last || !last->isWellFormed()) return std::nullopt;
  const bool isCondition = name == kConditionOp;
  return ValueList(last->operandGroup(isCondition ? 1 : 0), "operand", isCondition ? "the condition" : "the yield",
                   last->nameRange());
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
  const ValueList tested(dataArguments(condition), "argument", "the condition", condition.front()->label);
  const ValueList carried(dataArguments(body), "argument", "the body", body.front()->label);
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
    verifier.error("tf-control-flow-types"_code, op).note(body.front()->label, "the body")
        << "needs its body to take the counter, a tensor of i32, as its first argument";
    return;
  }
  const auto yielded = passedOn(verifier, op, body, kYield);
  if (!verifyControlTwins(verifier, op, body) || !yielded) return;
  const ValueList carried(dataArguments(body).subspan(1), "carried argument", "the body", body.front()->label);
  const auto fit = [&](const ValueList& a, const ValueList& b) { return verifyCompatible(verifier, op, a, b); };
  if (fit({op.operandGroup(3), "initial value"}, carried) && fit(*yielded, carried) &&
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
       .read = readIf,
       .write = writeIf,
       .verify = verifyIfRegion});
  add({"tfg.CaseRegion", "tfg.StatelessCaseRegion", "tfg.StatefulCaseRegion"},
      {.summary = "Runs the region that its index picks, or the last if the index is out of range.",
       .operands = {{"branch_index", &kI32Tensor}, controls},
       .attributes = {{"branch_attrs", &kDictionaryArrayAttr, Optional},
                      {"region_attrs", &arrayOf<kRegionAttr>, Optional}},
       .regions = {region("branches", Arity::Variadic)},
       .terminator = kYield,
       .read = readCase,
       .write = writeCase,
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
       .read = readWhile,
       .write = writeWhile,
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
       .read = readFor,
       .write = writeFor,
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
