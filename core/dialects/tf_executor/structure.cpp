#include "dialects/tf/bodies.h"
#include "dialects/tf/op_table.h"
#include "dialects/tf_executor/definitions.h"
#include "dialects/tf_executor/types.h"
#include "formats/mlir/op_parser.h"
#include "formats/mlir/op_printer.h"
#include "ops/value_list.h"

namespace irpad::tf_executor {
namespace {

constexpr std::string_view kFetch = "tf_executor.fetch";
constexpr std::string_view kIsland = "tf_executor.island";
constexpr std::string_view kYield = "tf_executor.yield";
constexpr std::string_view kTerminatorSyntax = "($fetches^ `:` type($fetches))? attr-dict";

/// A region whose terminator may be left out. Gives the last op, or null after an error.
const Operation* parseBody(OpParser& parser, ParsedOp& state, std::string_view terminator) {
  Region* body = parser.parseRegion(state);
  if (!body) return nullptr;
  parser.ensureTerminator(*body, terminator, state.location);
  return body->back()->back();
}

/// region dictionary?. The results are the data that it fetches.
bool readGraph(OpParser& parser, ParsedOp& state) {
  const Operation* fetch = parseBody(parser, state, kFetch);
  if (!fetch) return false;
  for (const OpOperand& operand : dataOperands(*fetch)) state.resultTypes.push_back(operand.type());
  return parser.parseOptionalAttributes(state);
}

void writeBody(OpPrinter& printer, const Operation& op) {
  printer << ' ';
  printer.printRegion(op.region(0), {});
  printer.printOptionalAttributes(op.attributes());
}

void verifyGraph(OpVerifier& verifier, const Operation& op) {
  const Block& body = *op.region(0).front();
  for (const Operation& node : body.operations()) {
    if (node.isBroken() || (node.dialect() == op.dialect() && node.name() != kGraph)) continue;
    verifier.error("wrong-parent"_code, node)
        << "cannot stand directly in a " << inQuotes(kGraph) << "; put it in a " << inQuotes(kIsland);
  }
  const Operation& fetch = *body.back();
  if (!verifyControlsLast(verifier, fetch)) return;
  verifySameTypes(verifier, "tf-region-results"_code, fetch, {dataOperands(fetch), "data operand"},
                  {op.results(), "result", "the graph", nameRangeOf(op)});
}

/// generic-operation, which becomes the island's body together with a yield of all its results.
const Operation* parseWrapped(OpParser& parser, ParsedOp& state) {
  Context& context = parser.context();
  Block& block = Block::create(context);
  parser.addEmptyRegion(state).append(block);
  const Operation* wrapped = parser.parseGenericOperation(block);
  if (!wrapped) return nullptr;
  state.location = wrapped->location;

  ParsedOp& yield = parser.scratch().state;
  yield.name = &context.operationName(kYield);
  yield.location = wrapped->location;
  for (Value& result : wrapped->results()) yield.operands.push_back({&result});
  block.append(yield.create(context));
  return block.back();
}

/// (`(` values `)`)? (`wraps` generic-operation | region) dictionary?
bool readIsland(OpParser& parser, ParsedOp& state) {
  const Type control = ControlType::get(parser.context());
  const auto parseControl = [&] {
    const auto use = parser.parseValueUse();
    if (use) parser.addOperand(state, *use, control);
    return use.has_value();
  };
  if (parser.at(TokenKind::LParen) && !parser.parseList(Delimiter::Paren, parseControl)) return false;
  const Operation* yield =
      parser.consumeKeyword("wraps") ? parseWrapped(parser, state) : parseBody(parser, state, kYield);
  if (!yield) return false;
  for (const OpOperand& operand : yield->operands()) state.resultTypes.push_back(operand.type());
  state.resultTypes.push_back(control);
  return parser.parseOptionalAttributes(state);
}

/// The short form has room for one location and one dictionary, so it is used only where it loses nothing.
const Operation* wrappedOp(const Operation& island) {
  const Operation& first = *island.region(0).front()->front();
  const Operation& yield = *island.region(0).front()->back();
  if (first.next() != &yield || !island.attributes().empty() || !yield.attributes().empty()) return nullptr;
  if (first.location != island.location || yield.location != island.location) return nullptr;
  const auto isSame = [](const Value& result, const OpOperand& operand) { return &result == &operand.get(); };
  const bool forwardsAll = std::equal(first.results().begin(), first.results().end(), yield.operands().begin(),
                                      yield.operands().end(), isSame);
  return forwardsAll ? &first : nullptr;
}

void writeIsland(OpPrinter& printer, const Operation& op) {
  if (!op.operands().empty()) {
    printer << '(';
    printer.printValues(op.operands());
    printer << ')';
  }
  const Operation* wrapped = wrappedOp(op);
  if (!wrapped) return writeBody(printer, op);
  printer << " wraps ";
  printer.printGenericForm(*wrapped);
}

void verifyIsland(OpVerifier& verifier, const Operation& op) {
  const Operation& yield = *op.region(0).front()->back();
  for (const OpOperand& operand : yield.operands()) {
    if (!operand.type().isa<ControlType>()) continue;
    verifier.error("tf-region-results"_code, yield, rangeOf(operand))
        << "cannot yield a control value; the island's last result is the only one that it has";
    return;
  }
  verifySameTypes(verifier, "tf-region-results"_code, yield, {yield.operands(), "operand"},
                  {resultGroup(op, 0), "output", "the island", nameRangeOf(op)});
}

}  // namespace

void defineStructure(AddOp addOp) {
  addOp({
      .name = kGraph,
      .summary = "Holds nodes that the executor runs as soon as their inputs are ready.",
      .traits = Trait::SingleBlock,
      .results = {{"results", nullptr, Arity::Variadic}},
      .regions = {{"body", Arity::One, 1, 1}},
      .terminator = kFetch,
      .read = readGraph,
      .write = writeBody,
      .verify = verifyGraph,
      .execute = tf::runBodyInOrder,
  });
  addOp({
      .name = kFetch,
      .summary = "Gives the graph's results, and then the control values that must be ready by then.",
      .traits = Trait::Terminator | Trait::YieldsResults,
      .operands = {{"fetches", nullptr, Arity::Variadic}},
      .parents = {kGraph},
      .syntax = kTerminatorSyntax,
  });
  addOp({
      .name = kIsland,
      .summary = "One node of a graph: it runs its ops in order, once its control inputs are ready.",
      .traits = Trait::SingleBlock | Trait::NoRegionArguments | Trait::Wrapper,
      .operands = {{"controlInputs", &kControl, Arity::Variadic}},
      .results = {{"outputs", nullptr, Arity::Variadic}, {"control", &kControl}},
      .regions = {{"body", Arity::One, 1, 1}},
      .parents = {kGraph},
      .terminator = kYield,
      .read = readIsland,
      .write = writeIsland,
      .verify = verifyIsland,
      .nameResults = tf::nameResultGroups,
      .execute = tf::runBodyInOrder,
  });
  addOp({
      .name = kYield,
      .summary = "Ends an island, and gives its outputs.",
      .traits = Trait::Terminator | Trait::YieldsResults,
      .operands = {{"fetches", nullptr, Arity::Variadic}},
      .parents = {kIsland},
      .syntax = kTerminatorSyntax,
  });
}

}  // namespace irpad::tf_executor
