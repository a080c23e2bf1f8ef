// `scf.forall`, whose iterations are threads that write slices of shared tensors.

#include <algorithm>

#include "builtin/attributes.h"
#include "dialects/bufferization/models.h"
#include "dialects/scf/scf_ops.h"
#include "formats/mlir/index_list_syntax.h"
#include "ir/dense_array.h"
#include "ops/builtin_constraints.h"
#include "ops/interfaces/slice_execution.h"

namespace irpad::scf {
namespace {

constexpr std::string_view kForall = "scf.forall";
constexpr std::string_view kInParallel = "scf.forall.in_parallel";
constexpr std::string_view kMapping = "mapping";

/// Each of these lists is an attribute with a number for every counter, and the group of operands with the same index.
enum List : uint8_t { Lower, Upper, Step };
constexpr std::string_view kListKeys[] = {"staticLowerBound", "staticUpperBound", "staticStep"};
constexpr size_t kOutputs = 3;

/// The attributes that name processors all belong to dialects that have no definition here.
constexpr Constraint kProcessor{"a processor", constraints::is<OpaqueAttr>, "processors, such as [#gpu.thread<x>]"};

std::vector<int64_t> numbersOf(const Operation& op, List list) {
  return op.attribute<DenseArrayAttr>(kListKeys[list]).integers();
}

/// `(` (value | integer),* `)`
bool parseList(OpParser& parser, ParsedOp& state, size_t counters, std::vector<int64_t>& numbers) {
  const uint32_t begin = parser.position();
  const auto addValue = [&](const ValueUse& use) { parser.addOperand(state, use, IndexType::get(parser.context())); };
  return parseIndexList(parser, Delimiter::Paren, numbers, addValue) &&
         checkOnePerCounter(parser, numbers.size(), counters, parser.rangeFrom(begin));
}

/// counters (`in` list | `=` list `to` list `step` list) (`shared_outs` assignments results)? region dictionary?
bool readForall(OpParser& parser, ParsedOp& state) {
  std::vector<RegionArgument> arguments;
  if (!parseCounters(parser, arguments)) return false;
  const size_t rank = arguments.size();
  std::vector<int64_t> lists[3];
  const auto parse = [&](List list) { return parseList(parser, state, rank, lists[list]); };
  if (parser.consumeKeyword("in")) {
    lists[Lower].assign(rank, 0);
    lists[Step].assign(rank, 1);
    if (!parse(Upper)) return false;
  } else if (!parser.parseToken(TokenKind::Equal, "or 'in' before the bounds") || !parse(Lower) ||
             !parser.parseKeyword("to") || !parse(Upper) || !parser.parseKeyword("step") || !parse(Step)) {
    return false;
  }

  std::vector<ValueUse> outputs;
  const SourceRange keyword = parser.token().range;
  if (parser.consumeKeyword("shared_outs") &&
      !(parseAssignments(parser, arguments, outputs) && parseOptionalResults(parser, state) &&
        addCarriedValues(parser, state, outputs, state.resultTypes, arguments, keyword))) {
    return false;
  }
  if (!parseBody(parser, state, arguments) || !parser.parseOptionalAttributes(state)) return false;

  Context& context = parser.context();
  int64_t groups[] = {0, 0, 0, std::ssize(outputs)};
  for (const List list : {Lower, Upper, Step}) {
    state.setAttribute(context, kListKeys[list], DenseArrayAttr::ofIntegers(context, 64, lists[list]));
    groups[list] = std::count(lists[list].begin(), lists[list].end(), kFromOperand);
  }
  setSegmentSizes(context, state, groups);
  return true;
}

bool isAll(const Operation& op, List list, int64_t wanted) {
  return std::ranges::all_of(indexListOf(op, kListKeys[list], list),
                             [&](const MixedIndex& entry) { return entry.constant() == wanted; });
}

void printList(OpPrinter& printer, std::string_view before, const Operation& op, List list) {
  printIndexList(printer << before << '(', indexListOf(op, kListKeys[list], list));
  printer << ')';
}

void writeForall(OpPrinter& printer, const Operation& op) {
  const auto arguments = op.region(0).front()->arguments();
  const auto outputs = operandGroup(op, kOutputs);
  printer << " (";
  printer.printValues(arguments.first(arguments.size() - outputs.size()));
  if (isAll(op, Lower, 0) && isAll(op, Step, 1)) {
    printList(printer, ") in ", op, Upper);
  } else {
    printList(printer, ") = ", op, Lower);
    printList(printer, " to ", op, Upper);
    printList(printer, " step ", op, Step);
  }
  printAssignments(printer, " shared_outs", arguments.last(outputs.size()), outputs);
  printParenthesizedResults(printer, op);
  printBody(printer, op.region(0), !outputs.empty());
  printer.printOptionalAttributes(
      op.allAttributes(), {OpDefinition::kOperandSegmentSizes, kListKeys[Lower], kListKeys[Upper], kListKeys[Step]});
}

/// A mapping may also hold a mask, such as `#gpu.mask<0xF>`, which is no processor.
int64_t countProcessors(const Operation& op) {
  const auto mapping = op.attribute<ArrayAttr>(kMapping);
  if (!mapping) return 0;
  return std::count_if(mapping.elements().begin(), mapping.elements().end(),
                       [](Attribute element) { return !element.cast<OpaqueAttr>().body().starts_with("mask"); });
}

void verifyForall(OpVerifier& verifier, const Operation& op) {
  const int64_t rank = std::ssize(numbersOf(op, Lower));
  for (const List list : {Lower, Upper, Step}) {
    const std::vector<int64_t> numbers = numbersOf(op, list);
    if (std::ssize(numbers) != rank) {
      verifier.error("loop-bounds"_code, op, kListKeys[list])
          << "has " << counted(rank, "counter") << ", but '" << kListKeys[list] << "' has "
          << counted(std::ssize(numbers), "value");
    } else {
      verifyIndexList(verifier, "loop-bounds"_code, op, kListKeys[list], list);
    }
  }
  if (const int64_t processors = countProcessors(op); processors != 0 && processors != rank) {
    verifier.error("loop-bounds"_code, op, kMapping) << "has " << counted(rank, "counter") << ", but '" << kMapping
                                                     << "' names " << counted(processors, "processor");
  }
  const auto outputs = operandGroup(op, kOutputs);
  if (verifySameTypes(verifier, "loop-carried-values"_code, op, {outputs, "shared output"}, {op.results(), "result"})) {
    verifyBodyArguments(verifier, op, static_cast<size_t>(rank), IndexType::get(op.context()), outputs);
  }
}

void verifyInParallel(OpVerifier& verifier, const Operation& op) {
  for (const Operation& child : op.region(0).front()->operations()) {
    if (!child.isWellFormed()) continue;
    const OpOperand* written = nullptr;
    if (child.definition()->slice && child.results().empty()) written = child.definition()->slice(child).whole;
    if (!written) {
      verifier.error("in-parallel-content"_code, op, nameRangeOf(child))
          << "holds only ops that write to the shared outputs, such as 'tensor.parallel_insert_slice', but found "
          << inQuotes(child.name());
    } else if (written->get().ownerBlock() != op.block()) {
      verifier.error("in-parallel-content"_code, child, rangeOf(*written))
          << "can write only to a tensor that the loop names in 'shared_outs'";
    }
  }
}

/// The threads run one after the other, and each sees the outputs as those before it have left them.
void runForall(Activation& run) {
  const Operation& op = run.op();
  Data& outputs = run.kept();
  if (run.turn() == 0) outputs = run.take(operandGroup(op, kOutputs));
  for (size_t i = 0; Datum & written : run.takeYielded()) {
    if (written.tensor()) outputs[i] = std::move(written);
    ++i;
  }
  const auto list = [&](List which) { return integersOf(run, indexListOf(op, kListKeys[which], which)); };
  const bool hasCounters = !numbersOf(op, Lower).empty();
  std::optional<Data> arguments =
      hasCounters ? countersAt(run, run.turn(), list(Lower), list(Upper), list(Step)) : Data();
  if (!arguments) return;
  if (hasCounters ? arguments->empty() : run.turn() > 0) return run.give(std::move(outputs));
  arguments->insert(arguments->end(), outputs.begin(), outputs.end());
  run.enter(op.region(0), std::move(*arguments));
}

/// Yields each output that the thread writes to, and nothing in the place of the others.
void runInParallel(Activation& run) {
  const Operation& op = run.op();
  Data outputs(op.parentOp()->results().size());
  const size_t counters = op.block()->arguments().size() - outputs.size();
  for (const Operation& child : op.region(0).front()->operations()) {
    const std::optional<SliceOp> slice = sliceOf(child);
    if (!slice)
      return void(run.fail(RunFault::Unsupported) << "cannot be run with " << inQuotes(child.name()) << " in it");
    Datum& output = outputs[slice->whole->get().index() - counters];
    std::optional<Datum> written =
        insertSlice(run, *slice, output.tensor() ? std::move(output) : Datum(run[slice->whole->get()]));
    if (!written) return;
    output = std::move(*written);
  }
  run.yield(std::move(outputs));
}

}  // namespace

OpDefinition defineForall() {
  using namespace constraints;
  return {
      .name = kForall,
      .summary = "Runs its body as one thread for every point of a grid; each writes its part of the shared outputs.",
      .traits = Trait::SingleBlock | Trait::PureIfBodyIs,
      .operands = {{"dynamicLowerBound", &kIndex, Arity::Variadic},
                   {"dynamicUpperBound", &kIndex, Arity::Variadic},
                   {"dynamicStep", &kIndex, Arity::Variadic},
                   {"outputs", &kRankedTensor, Arity::Variadic}},
      .results = {kResults},
      .attributes = {{kListKeys[Lower], &kDenseI64ArrayAttr},
                     {kListKeys[Upper], &kDenseI64ArrayAttr},
                     {kListKeys[Step], &kDenseI64ArrayAttr},
                     {kMapping, &arrayOf<kProcessor>, AttributeDefinition::Presence::Optional},
                     {OpDefinition::kOperandSegmentSizes, &kDenseI32ArrayAttr}},
      .regions = {oneBlock("region")},
      .terminator = kInParallel,
      .read = readForall,
      .write = writeForall,
      .verify = verifyForall,
      .execute = runForall,
      .bufferization = &bufferization::kForall,
  };
}

OpDefinition defineInParallel() {
  return {
      .name = kInParallel,
      .summary = "Ends a thread of 'scf.forall', and holds the ops that write its part of the shared outputs.",
      .traits = Trait::Terminator | Trait::Pure | Trait::NoTerminator | Trait::SingleBlock | Trait::GraphRegions,
      .regions = {oneBlock("region")},
      .parents = {kForall},
      .syntax = "$region attr-dict",
      .verify = verifyInParallel,
      .execute = runInParallel,
  };
}

}  // namespace irpad::scf
