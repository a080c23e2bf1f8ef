// Choices, loops and functions. They stay what they are, and pass memrefs where they passed tensors.

#include <algorithm>

#include "dialects/bufferization/bufferizer.h"
#include "dialects/memref/memref_checks.h"
#include "ir/dense_array.h"
#include "ops/function.h"
#include "ops/interfaces/control_flow.h"

namespace irpad::bufferization {
namespace {

/// What each way out of the op's regions hands back as value number `index`.
std::vector<OpOperand*> exitsOf(const Operation& op, size_t index) {
  std::vector<OpOperand*> exits;
  for (const Region* region : op.regions()) {
    for (const Block& block : region->blocks()) {
      if (const auto operands = exitOperandsOf(block); operands && index < operands->size())
        exits.push_back(&(*operands)[index]);
    }
  }
  return exits;
}

/// The type that all have, or else one with a layout that all fit.
Type commonTypeOf(const std::vector<OpOperand*>& exits, Type tensor) {
  const bool agree = !exits.empty() && std::ranges::all_of(exits, [&](const OpOperand* exit) {
    return exit->type() == exits[0]->type();
  });
  return agree ? exits[0]->type() : Bufferizer::bufferTypeOf(tensor, Layout::Dynamic);
}

void amendYield(const OpOperand& operand, TensorUses&, TensorUse& use) {
  const Operation& parent = *operand.owner().parentOp();
  use = {.reads = true, .staysInPlace = true};
  if (parent.definition()->bufferization == &kChoice) use.aliases = {&parent.result(operand.index())};
}

void rewriteChoice(Operation& op, Bufferizer& bufferizer) {
  bufferizer.rewriteRegions(op);
  for (Value& result : op.results()) {
    if (!isTensor(result.type())) continue;
    const std::vector<OpOperand*> exits = exitsOf(op, result.index());
    result.setType(commonTypeOf(exits, result.type()));
    for (OpOperand* exit : exits) bufferizer.convert(*exit, result.type());
  }
  bufferizer.rewriter.changed(op);
}

// Loops. The last operands are what the last arguments of the first region start as.

std::span<BlockArgument* const> carriedArgumentsOf(const Operation& loop, size_t count) {
  return loop.region(0).front()->arguments().last(count);
}

void amendCounted(const OpOperand& operand, TensorUses& uses, TensorUse& use) {
  const Operation& loop = operand.owner();
  const size_t index = operand.index() - (loop.operands().size() - loop.results().size());
  // A loop that may not run at all passes the tensor on as it is.
  const bool surelyRuns = loop.definition()->bufferization == &kFor && constantIndex(loop.operand(0)) >= 0 &&
                          constantIndex(loop.operand(0)) < constantIndex(loop.operand(1));
  use = {.reads = !surelyRuns || uses.isRead(*carriedArgumentsOf(loop, loop.results().size())[index]),
         .writes = true,
         .aliases = {&loop.result(index)}};
}

void amendWhile(const OpOperand& operand, TensorUses&, TensorUse& use) {
  const std::span<Value> results = operand.owner().results();
  use = {.reads = true, .writes = true};
  if (operand.index() < results.size() && isTensor(results[operand.index()].type()))
    use.aliases = {&results[operand.index()]};
}

/// Pairs the last operands of the block's terminator with its last arguments.
void addCarried(std::vector<Carried>& all, const Block& block, size_t skippedArguments, size_t skippedOperands) {
  const auto arguments = block.arguments().subspan(skippedArguments);
  const std::span<Value> results = block.parentOp()->results();
  for (size_t i = 0; OpOperand & yielded : block.back()->operands().subspan(skippedOperands)) {
    if (isTensor(yielded.type()))
      all.push_back(
          {&yielded, i < arguments.size() ? arguments[i] : nullptr, i < results.size() ? &results[i] : nullptr});
    ++i;
  }
}

std::vector<Carried> carriedByFor(const Operation& loop) {
  std::vector<Carried> all;
  addCarried(all, *loop.region(0).front(), 1, 0);
  return all;
}

std::vector<Carried> carriedByWhile(const Operation& loop) {
  std::vector<Carried> all;
  addCarried(all, *loop.region(0).front(), 0, 1);
  addCarried(all, *loop.region(1).front(), 0, 0);
  return all;
}

/// Gives the arguments the types of the memrefs that they start as. One that may get other memory in a later turn needs
/// a layout which new memory fits too.
void enterLoop(Operation& loop, Bufferizer& bufferizer, std::span<OpOperand> initial, const Operation& yield) {
  for (size_t i = 0; BlockArgument * argument : carriedArgumentsOf(loop, initial.size())) {
    OpOperand& start = initial[i];
    const Block& last = *yield.block();
    const Value& yielded = yield.operand(i++);
    if (!isTensor(argument->type())) continue;
    const bool stays = &last == argument->ownerBlock() && bufferizer.analysis.areEquivalent(yielded, *argument);
    if (!stays && start.type() != Bufferizer::bufferTypeOf(start.type())) {
      bufferizer.convert(start, Bufferizer::bufferTypeOf(start.type(), Layout::Dynamic));
    }
    argument->setType(start.type());
  }
}

/// `staying` has the operands of `yield` that are in the memory of their arguments, as far as the analysis knows.
void closeLoop(Bufferizer& bufferizer, Operation& yield, std::span<BlockArgument* const> arguments,
               const std::vector<bool>& staying) {
  Rewriter& rewriter = bufferizer.rewriter;
  rewriter.goTo(rewriter.before(yield));
  for (OpOperand& yielded : yield.operands()) {
    Value& argument = *arguments[yielded.index()];
    if (yielded.type() == argument.type()) continue;
    if (!staying[yielded.index()]) {
      bufferizer.convert(yielded, argument.type());
    } else if (memref::areCastCompatible(yielded.type(), argument.type())) {
      rewriter.setOperand(yielded, shaped::buildCast(rewriter, yielded.get(), argument.type()));
    } else {
      // A call or a reshape has had to copy it on the way.
      bufferizer.copy(yielded.get(), argument);
      rewriter.setOperand(yielded, argument);
    }
  }
}

void rewriteFor(Operation& op, Bufferizer& bufferizer) {
  const auto arguments = carriedArgumentsOf(op, op.results().size());
  Operation& yield = *op.region(0).front()->back();
  std::vector<bool> staying;
  for (const OpOperand& yielded : yield.operands())
    staying.push_back(bufferizer.analysis.areEquivalent(yielded.get(), *arguments[yielded.index()]));
  enterLoop(op, bufferizer, op.operands().last(arguments.size()), yield);
  bufferizer.rewriteRegions(op);
  closeLoop(bufferizer, yield, arguments, staying);
  for (Value& result : op.results()) result.setType(arguments[result.index()]->type());
  bufferizer.rewriter.changed(op);
}

void rewriteWhile(Operation& op, Bufferizer& bufferizer) {
  const Block& before = *op.region(0).front();
  const Block& after = *op.region(1).front();
  enterLoop(op, bufferizer, op.operands(), *after.back());
  bufferizer.rewriteRegion(op, op.region(0));
  for (Value& result : op.results()) {
    result.setType(before.back()->operand(1 + result.index()).type());
    after.argument(result.index()).setType(result.type());
  }
  bufferizer.rewriteRegion(op, op.region(1));
  closeLoop(bufferizer, *after.back(), before.arguments(), std::vector<bool>(op.operands().size()));
  bufferizer.rewriter.changed(op);
}

/// The threads write straight into the memory of the shared outputs, so the loop needs neither those nor results.
void rewriteForall(Operation& op, Bufferizer& bufferizer) {
  Rewriter& rewriter = bufferizer.rewriter;
  const Values outputs = valuesOf(op.operands().last(op.results().size()));
  const auto shared = carriedArgumentsOf(op, outputs.size());
  for (size_t i = 0; i < outputs.size(); ++i) rewriter.replace(*shared[i], *outputs[i]);
  bufferizer.rewriteRegions(op);

  Operation& loop = rewriter.createLike(op, valuesOf(op.operands().first(op.operands().size() - outputs.size())), {});
  std::vector<int64_t> groups = op.attribute<DenseArrayAttr>(OpDefinition::kOperandSegmentSizes).integers();
  groups.back() = 0;
  loop.setAttribute(OpDefinition::kOperandSegmentSizes, DenseArrayAttr::ofIntegers(op.context(), 32, groups));
  rewriter.moveRegion(op.region(0), loop.region(0));
  loop.region(0).front()->eraseArguments([](const BlockArgument& argument) { return isTensor(argument.type()); });
  rewriter.replace(op, outputs);
}

// Functions

std::vector<Type> boundaryTypesOf(std::span<const Type> types, Layout layout) {
  std::vector<Type> converted;
  for (const Type type : types) converted.push_back(isTensor(type) ? Bufferizer::bufferTypeOf(type, layout) : type);
  return converted;
}

void rewriteFunction(Operation& op, Bufferizer& bufferizer) {
  const FunctionType old = functionType(op);
  const std::vector<Type> inputs = boundaryTypesOf(old.inputs(), bufferizer.options.boundaries);
  std::vector<Type> results = boundaryTypesOf(old.results(), bufferizer.options.boundaries);
  for (BlockArgument* argument : functionArguments(op)) argument->setType(inputs[argument->index()]);
  bufferizer.rewriteRegions(op);
  const bool infers = bufferizer.options.boundaries == Layout::Inferred && !bufferizer.called.contains(&op);
  for (size_t i = 0; i < results.size(); ++i) {
    if (!isTensor(old.results()[i])) continue;
    const std::vector<OpOperand*> exits = exitsOf(op, i);
    if (infers) results[i] = commonTypeOf(exits, old.results()[i]);
    for (OpOperand* exit : exits) bufferizer.convert(*exit, results[i]);
  }
  const FunctionType type = FunctionType::get(op.context(), inputs, results);
  if (type != old) bufferizer.rewriter.setAttribute(op, kFunctionType, TypeAttr::get(op.context(), type));
}

Contents contentsOfArgument(const Value& argument, TensorUses&) {
  const DictionaryAttr attributes = argumentAttributes(*argument.ownerBlock()->parentOp(), argument.index());
  const auto writable =
      attributes ? attributes.lookup("bufferization.writable").dyn_cast_or_null<BoolAttr>() : BoolAttr();
  return writable && !writable.value() ? Contents::ReadOnly : Contents::Writable;
}

void amendCall(const OpOperand& operand, TensorUses& uses, TensorUse& use) {
  const Operation& call = operand.owner();
  if (const FunctionSummary* summary = uses.summaryOfCallee(call)) {
    const FunctionSummary::Argument& argument = summary->arguments[operand.index()];
    use = {.reads = argument.isRead, .writes = argument.isWritten, .isWhole = argument.isReturnedWhole};
    for (const unsigned result : argument.results) use.aliases.push_back(&call.result(result));
    return;
  }
  use = {.reads = true, .writes = true, .isWhole = false};
  for (Value& result : call.results()) {
    if (isTensor(result.type())) use.aliases.push_back(&result);
  }
}

Contents contentsOfCall(const Value& result, TensorUses& uses) {
  const FunctionSummary* summary = uses.summaryOfCallee(*result.definingOp());
  return summary && summary->results[result.index()].isReadOnly ? Contents::ReadOnly : Contents::Writable;
}

/// Callees are rewritten first. One that is not yet, as it is recursive, will get the type that its old one gives.
void rewriteCall(Operation& op, Bufferizer& bufferizer) {
  const Operation& callee = *bufferizer.uses.calleeOf(op);
  bufferizer.called.insert(&callee);
  const std::vector<Type> inputs = boundaryTypesOf(functionType(callee).inputs(), bufferizer.options.boundaries);
  const std::vector<Type> results = boundaryTypesOf(functionType(callee).results(), bufferizer.options.boundaries);
  for (OpOperand& operand : op.operands()) bufferizer.convert(operand, inputs[operand.index()]);
  for (Value& result : op.results()) result.setType(results[result.index()]);
  bufferizer.rewriter.changed(op);
}

}  // namespace

constinit const Bufferization kYield{.step = {"yield-memrefs", "Hands back the memory of each tensor."},
                                     .amend = amendYield};
constinit const Bufferization kChoice{
    {"choose-memrefs", "Gives the memory that its region yields, with a layout that fits each region."}, rewriteChoice};
constinit const Bufferization kFor{
    .step = {"carry-memrefs", "Passes the same memory from each turn of the loop to the next."},
    .rewrite = rewriteFor,
    .amend = amendCounted,
    .carried = carriedByFor};
constinit const Bufferization kWhile{
    .step = {"carry-memrefs", "Passes the same memory from each turn of the loop to the next."},
    .rewrite = rewriteWhile,
    .amend = amendWhile,
    .carried = carriedByWhile};
constinit const Bufferization kForall{
    {"share-memrefs", "Lets the threads write straight into the memory of the shared outputs."},
    rewriteForall,
    amendCounted};
constinit const Bufferization kFunction{
    .step = {"take-memrefs", "Makes the function take and return memrefs in place of tensors."},
    .rewrite = rewriteFunction,
    .contents = contentsOfArgument,
    .isFunctionBoundary = true};
constinit const Bufferization kCall{.step = {"pass-memrefs", "Passes the memory of each tensor to the callee."},
                                    .rewrite = rewriteCall,
                                    .amend = amendCall,
                                    .contents = contentsOfCall,
                                    .isFunctionBoundary = true};
constinit const Bufferization kReturn{.step = {"return-memrefs", "Returns the memory of each tensor."},
                                      .amend = [](const OpOperand&, TensorUses&, TensorUse& use) { use.reads = true; },
                                      .isFunctionBoundary = true};

}  // namespace irpad::bufferization
