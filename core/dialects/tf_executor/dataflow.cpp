#include "dialects/tf/implied_results.h"
#include "dialects/tf/op_table.h"
#include "dialects/tf/shapes.h"
#include "dialects/tf_executor/definitions.h"
#include "dialects/tf_executor/types.h"
#include "dialects/tf_type/constraints.h"
#include "dialects/tf_type/types.h"
#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"
#include "ops/builtin_constraints.h"
#include "ops/interfaces/execution.h"

namespace irpad::tf_executor {
namespace {

using namespace constraints;
using enum AttributeDefinition::Presence;
using tf_type::kI1Tensor;
using tf_type::kI32Tensor;

constexpr std::string_view kSource = "tf_executor.NextIteration.Source";
constexpr std::string_view kSink = "tf_executor.NextIteration.Sink";
constexpr std::string_view kFrameName = "frame_name";
constexpr std::string_view kIsConstant = "is_constant";
constexpr std::string_view kParallelIterations = "parallel_iterations";
constexpr std::string_view kOutputCount = "num_outs";
constexpr int64_t kDefaultParallelIterations = 10;

Type scalarTensor(Context& context, unsigned width) {
  return RankedTensorType::get(context, {}, IntegerType::get(context, width));
}

/// What one type stands for, when it is written in place of a function type. Control values are left out.
struct ShortForm {
  std::vector<Type> inputs;
  std::vector<Type> results;
};
using Expand = ShortForm (*)(Type data);

ShortForm expandUnary(Type data) { return {{data}, {data}}; }
ShortForm expandSwitch(Type data) { return {{data, scalarTensor(data.context(), 1)}, {data, data}}; }
ShortForm expandMerge(Type data) { return {{data, data}, {data, scalarTensor(data.context(), 32)}}; }

/// `:` (function-type | type) dictionary?
bool parseTypeAndAttributes(OpParser& parser, ParsedOp& state, std::span<const ValueUse> uses,
                            FunctionRef<ShortForm(Type)> expand) {
  if (!parser.parseToken(TokenKind::Colon, "before the op's type")) return false;
  const uint32_t begin = parser.position();
  const Type type = parser.parseTypeOrPoison();
  if (!type) return false;
  if (parser.at(TokenKind::Comma)) {
    return parser.error("syntax"_code, state.source.name)
           << "this op takes one type after the ':', but has a list of them";
  }
  ShortForm types;
  if (const auto function = type.dyn_cast<FunctionType>()) {
    types = {typesOf(function.inputs()), typesOf(function.results())};
  } else {
    const Type control = ControlType::get(parser.context());
    types = expand(type);
    types.inputs.resize(std::max(types.inputs.size(), uses.size()), control);
    types.results.push_back(control);
  }
  state.resultTypes = std::move(types.results);
  return parser.addOperands(state, uses, types.inputs, parser.rangeFrom(begin)) &&
         parser.parseOptionalAttributes(state);
}

/// values type-and-attributes
template <Expand kExpand>
bool readNode(OpParser& parser, ParsedOp& state) {
  std::vector<ValueUse> uses;
  return parser.parseValueUses(uses) && parseTypeAndAttributes(parser, state, uses, kExpand);
}

/// TensorFlow lets the short form forget the type of `Merge`'s index, which is harmless while nothing uses that.
bool fitsShortForm(const Operation& op, const ShortForm& types) {
  const Value* index = op.name() == "tf_executor.Merge" ? &op.result(1) : nullptr;
  const auto fits = [&](Type type, const Value& result) {
    return type == result.type() || (&result == index && result.isUnused());
  };
  return types.inputs == typesOf(dataOperands(op)) &&
         std::equal(types.results.begin(), types.results.end(), op.results().begin(), fits);
}

void printType(OpPrinter& printer, const Operation& op, Expand expand) {
  const Type data = op.result(0).type();
  printer << " : ";
  fitsShortForm(op, expand(data)) ? printer.print(data) : printer.printFunctionalType(op);
}

template <Expand kExpand>
void writeNode(OpPrinter& printer, const Operation& op) {
  printer << ' ';
  printer.printValues(op.operands());
  printType(printer, op, kExpand);
  printer.printOptionalAttributes(op.attributes());
}

bool addInteger(OpParser& parser, ParsedOp& state, std::string_view key, int64_t value, SourceRange range) {
  Context& context = parser.context();
  return parser.addAttribute(state, key, IntegerAttr::get(context, IntegerType::get(context, 64), value), range);
}

/// values `frame` string (`parallel_iterations` integer)? `constant`? type-and-attributes
bool readEnter(OpParser& parser, ParsedOp& state) {
  Context& context = parser.context();
  std::vector<ValueUse> uses;
  if (!parser.parseValueUses(uses) || !parser.parseKeyword("frame")) return false;
  const SourceRange frameRange = parser.token().range;
  const auto frame = parser.parseString();
  if (!frame || !parser.addAttribute(state, kFrameName, StringAttr::get(context, *frame), frameRange, true))
    return false;
  if (parser.consumeKeyword(kParallelIterations)) {
    const uint32_t begin = parser.position();
    const auto count = parser.parseInteger();
    if (!count || !addInteger(parser, state, kParallelIterations, *count, parser.rangeFrom(begin))) return false;
  }
  const SourceRange keyword = parser.token().range;
  if (parser.consumeKeyword("constant")) parser.addAttribute(state, kIsConstant, BoolAttr::get(context, true), keyword);
  return parseTypeAndAttributes(parser, state, uses, &expandUnary);
}

void writeEnter(OpPrinter& printer, const Operation& op) {
  printer << ' ';
  printer.printValues(op.operands());
  printer << " frame ";
  printer.printString(stringValue(op.attribute(kFrameName)));
  const int64_t iterations = op.attribute<IntegerAttr>(kParallelIterations).toInt64();
  if (iterations != kDefaultParallelIterations) printer << " parallel_iterations " << iterations;
  if (op.attribute<BoolAttr>(kIsConstant).value()) printer << " constant ";
  printType(printer, op, expandUnary);
  printer.printOptionalAttributes(op.attributes());
}

/// value `,` value `of` integer (`(` values `)`)? type-and-attributes
bool readSwitchN(OpParser& parser, ParsedOp& state) {
  std::vector<ValueUse> uses;
  if (!parser.parseValueUses(uses)) return false;
  if (uses.size() != 2)
    return parser.error("operand-count"_code, state.source.name)
           << "this op needs its data and an index before 'of', but has " << counted(uses.size(), "operand");
  if (!parser.parseKeyword("of")) return false;
  const uint32_t begin = parser.position();
  const auto count = parser.parseInteger(1, INT32_MAX);
  if (count && !tf::mayImplyResults(parser, state, *count)) return false;
  if (!count || !addInteger(parser, state, kOutputCount, *count, parser.rangeFrom(begin))) return false;
  if (parser.at(TokenKind::LParen) && !parser.parseValueUses(uses, Delimiter::Paren)) return false;
  return parseTypeAndAttributes(parser, state, uses, [&](Type data) {
    return ShortForm{{data, scalarTensor(parser.context(), 32)}, std::vector<Type>(*count, data)};
  });
}

void writeSwitchN(OpPrinter& printer, const Operation& op) {
  printer << ' ' << op.operand(0) << ", " << op.operand(1) << " of " << resultGroup(op, 0).size();
  if (!operandGroup(op, 2).empty()) {
    printer << " (";
    printer.printValues(operandGroup(op, 2));
    printer << ')';
  }
  printer << " : " << op.operand(0).type();
  printer.printOptionalAttributes(op.attributes());
}

bool fitsSwitchN(const Operation& op) {
  const size_t count = resultGroup(op, 0).size();
  const Type data = op.operand(0).type();
  return count > 0 && fitsShortForm(op, {{data, scalarTensor(op.context(), 32)}, std::vector<Type>(count, data)});
}

/// True if the next tokens name the results of an op: `%a, %b:2 =`.
bool atResultNames(const OpParser& parser) {
  using enum TokenKind;
  const Lexer lexer(parser.text());
  Token token = parser.token();
  while (token.is(PercentIdentifier) || token.is(Comma) || token.is(Colon) || token.is(Integer)) {
    const Token next = lexer.tokenAt(token.range.end);
    if (next.is(PercentIdentifier) && !token.is(Comma)) return false;
    token = next;
  }
  return token.is(Equal);
}

/// values dictionary?. TensorFlow prints nothing after a trigger that has neither, so the next op's results may follow.
bool readControlTrigger(OpParser& parser, ParsedOp& state) {
  const Type control = ControlType::get(parser.context());
  std::vector<ValueUse> uses;
  if (!atResultNames(parser) && !parser.parseValueUses(uses)) return false;
  parser.addOperands(state, uses, control);
  state.resultTypes.push_back(control);
  return parser.parseOptionalAttributes(state);
}

/// A node passes its data on as it is, so only what is known of the type may differ.
bool verifyPassesOn(OpVerifier& verifier, const Operation& op, const OpOperand& input, const Value& output) {
  if (tf_type::areBroadcastCompatible(input.type(), output.type())) return true;
  return verifier.error("type-mismatch"_code, op, rangeOf(input)).note(rangeOf(output), "the output")
         << "passes its data on unchanged, but takes " << input.type() << " and gives " << output.type();
}

/// The same for `Merge` and `_SwitchN`, which take only tensors, look at no subtypes, and make no references.
bool verifyPassesOnTensor(OpVerifier& verifier, const Operation& op, const OpOperand& input, const Value& output) {
  const auto from = input.type().dyn_cast<TensorType>();
  const auto to = output.type().dyn_cast<TensorType>();
  if (!from || !to) {
    return verifier.error("type-mismatch"_code, op, from ? rangeOf(output) : rangeOf(input))
           << "passes on only tensors, but has " << (from ? output.type() : input.type());
  }
  if (to.elementType().isa<tf_type::ReferenceType>() && !from.elementType().isa<tf_type::ReferenceType>()) {
    return verifier.error("type-mismatch"_code, op, rangeOf(input))
           << "cannot make the reference " << to << " out of " << from;
  }
  const Type first = tf_type::dereferencedElementType(from);
  const Type second = tf_type::dereferencedElementType(to);
  const bool areAlike = first.isa<tf_type::TypeWithSubtypes>() ? first.kindId() == second.kindId() : first == second;
  if (areAlike && tf_type::haveBroadcastableShapes(from, to)) return true;
  return verifier.error("type-mismatch"_code, op, rangeOf(input)).note(rangeOf(output), "the output")
         << "passes its data on unchanged, but takes " << from << " and gives " << to;
}

void verifyUnary(OpVerifier& verifier, const Operation& op) {
  verifyPassesOn(verifier, op, op.operands()[0], op.result(0));
}

void verifySwitch(OpVerifier& verifier, const Operation& op) {
  if (verifyPassesOn(verifier, op, op.operands()[0], op.result(0)))
    verifyPassesOn(verifier, op, op.operands()[0], op.result(1));
}

void verifySwitchN(OpVerifier& verifier, const Operation& op) {
  const int64_t count = op.attribute<IntegerAttr>(kOutputCount).toInt64();
  if (std::cmp_not_equal(count, resultGroup(op, 0).size())) {
    verifier.error("result-count"_code, op, kOutputCount)
        << "needs " << counted(count, "output") << " by its " << inQuotes(kOutputCount) << ", but has "
        << resultGroup(op, 0).size();
  }
  for (const Value& output : resultGroup(op, 0)) {
    if (!verifyPassesOnTensor(verifier, op, op.operands()[0], output)) return;
  }
}

void verifyMerge(OpVerifier& verifier, const Operation& op) {
  if (!verifyControlsLast(verifier, op)) return;
  if (dataOperands(op).empty())
    verifier.error("operand-count"_code, op) << "needs at least 1 data operand, but has none";
  for (const OpOperand& input : dataOperands(op)) verifyPassesOnTensor(verifier, op, input, op.result(0));
}

void verifySource(OpVerifier& verifier, const Operation& op) {
  const Value& token = op.result(1);
  if (token.hasOneUse() && token.uses().begin()->owner().name() == kSink) return;
  verifier.error("tf-next-iteration"_code, op, rangeOf(token))
      << "needs its token to be used once, by a " << inQuotes(kSink);
}

void verifySink(OpVerifier& verifier, const Operation& op) {
  const Value& token = op.operand(0);
  const Operation* source = token.definingOp();
  if (token.isUndefined() || (source && source->isBroken())) return;
  if (!source || source->name() != kSource) {
    verifier.error("tf-next-iteration"_code, op, rangeOf(op.operands()[0]))
        << "needs a token that comes straight from a " << inQuotes(kSource);
  } else if (source->isWellFormed() && source->result(0).type() != op.operand(1).type()) {
    verifier.error("tf-next-iteration"_code, op, rangeOf(op.operands()[1])).note(nameRangeOf(*source), "its source")
        << "takes " << op.operand(1).type() << ", but its source gives " << source->result(0).type();
  }
}

void refuseToRun(Activation& run) {
  run.fail(RunFault::Unsupported)
      << "cannot be run, because irpad does not run TensorFlow 1's control flow; 'tf.If' and 'tf.While' do run";
}

}  // namespace

void defineDataflow(AddOp addOp) {
  const ValueDefinition controlInputs{"controlInputs", &kControl, Arity::Variadic};
  const ValueDefinition control{"control", &kControl};
  const auto add = [&](OpDefinition definition) {
    definition.parents = {kGraph};
    if (definition.results.size() > 1) definition.nameResults = tf::nameResultGroups;
    definition.execute = refuseToRun;
    tf::addDimensionRule(definition);
    addOp(std::move(definition));
  };
  add({.name = "tf_executor.Switch",
       .summary = "Sends its data to one of two outputs, as its predicate says. The other output is dead.",
       .operands = {{"data"}, {"predicate", &kI1Tensor}, controlInputs},
       .results = {{"falseOutput"}, {"trueOutput"}, control},
       .read = readNode<expandSwitch>,
       .write = writeNode<expandSwitch>,
       .verify = verifySwitch});
  add({.name = "tf_executor._SwitchN",
       .summary = "Sends its data to the output that its index picks. The other outputs are dead.",
       .operands = {{"data"}, {"index", &kI32Tensor}, controlInputs},
       .results = {{"outputs", nullptr, Arity::Variadic}, control},
       .attributes = {{kOutputCount, &kI64Attr}},
       .read = readSwitchN,
       .write = writeSwitchN,
       .fitsCustomForm = fitsSwitchN,
       .verify = verifySwitchN});
  add({.name = "tf_executor.Merge",
       .summary = "Passes on whichever of its inputs is alive, and says which that was.",
       .operands = {{"inputs_and_control", nullptr, Arity::Variadic}},
       .results = {{"output", &kTensor}, {"value_index", &kI32Tensor}, control},
       .read = readNode<expandMerge>,
       .write = writeNode<expandMerge>,
       .verify = verifyMerge});
  add({.name = "tf_executor.Enter",
       .summary = "Brings its data into the frame of a loop.",
       .operands = {{"data"}, controlInputs},
       .results = {{"output"}, control},
       .attributes = {{kFrameName, &kStringAttr},
                      {kIsConstant, &kBoolAttr, Defaulted, "false"},
                      {kParallelIterations, &kI64Attr, Defaulted, "10"}},
       .read = readEnter,
       .write = writeEnter,
       .verify = verifyUnary});
  add({.name = "tf_executor.Exit",
       .summary = "Brings its data out of the frame of a loop.",
       .operands = {{"data"}, controlInputs},
       .results = {{"output"}, control},
       .read = readNode<expandUnary>,
       .write = writeNode<expandUnary>,
       .fitsCustomForm = [](const Operation& op) { return op.operand(0).type() == op.result(0).type(); },
       .verify = verifyUnary});
  add({.name = "tf_executor.LoopCond",
       .summary = "Marks the boolean that decides whether a loop goes on.",
       .operands = {{"input", &kI1Tensor}, controlInputs},
       .results = {{"output", &kI1Tensor}, control},
       .read = readNode<expandUnary>,
       .write = writeNode<expandUnary>});
  add({.name = kSource,
       .summary = "The head of a loop's back edge: it gives what its sink took in the iteration before.",
       .results = {{"output"}, {"token", &kToken}, control},
       .syntax = "`:` type($output) attr-dict",
       .verify = verifySource});
  add({.name = kSink,
       .summary = "The tail of a loop's back edge: it hands its input to the next iteration.",
       .operands = {{"token", &kToken}, {"input"}, controlInputs},
       .syntax = "`[` $token `]` $input (`,` $controlInputs^)? `:` type($input) attr-dict",
       .verify = verifySink});
  add({.name = "tf_executor.ControlTrigger",
       .summary = "Fires once all its control inputs have arrived, even if they are dead.",
       .operands = {controlInputs},
       .results = {control},
       .syntax = "$controlInputs attr-dict",
       .read = readControlTrigger});
}

}  // namespace irpad::tf_executor
