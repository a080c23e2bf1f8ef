// Patterns that cut a `linalg.generic` loose from operands that it does not need.

#include "builtin/elements.h"
#include "dialects/linalg/building.h"
#include "dialects/linalg/passes/passes.h"
#include "ir/constants.h"
#include "ops/rewriting/effects.h"

namespace irpad::linalg {
namespace {

/// What every element of the operand is, if a constant or a fill says so. Else null.
Value* buildUniformElement(const Builder& builder, const Value& operand) {
  const Operation* source = operand.definingOp();
  if (source && source->name() == kFill) return &source->operand(0);
  Attribute constant = constantValue(operand);
  if (const auto dense = constant.dyn_cast_or_null<DenseElementsAttr>();
      dense && dense.isSplat() && isIndexed(operand.type())) {
    constant = dense.valueAtFlat(0);
  }
  const Type type = indexedElement(operand.type());
  const bool isWritable =
      constant.isa<FloatAttr, IntegerAttr>() && (!type.isa<IntegerType>() || isSignlessInteger(type));
  return isWritable ? &builder.value("arith.constant", {}, type, {{kConstantValue, constant}}) : nullptr;
}

bool inlineUniformInputs(Operation& op, Rewriter& rewriter) {
  const std::optional<StructuredOp> nest = structuredOf(op);
  if (!nest || op.results().empty()) return false;
  for (const OpOperand& input : nest->inputs()) {
    Value* element = nest->reads(input.index()) ? buildUniformElement(rewriter, input.get()) : nullptr;
    if (!element) continue;
    rewriter.replace(nest->body->argument(input.index()), *element);
    return rewriter.changed(op);
  }
  return false;
}

bool forgetOldOutputs(Operation& op, Rewriter& rewriter) {
  const std::optional<StructuredOp> nest = structuredOf(op);
  if (!nest || op.results().empty()) return false;
  for (OpOperand& output : nest->outputs()) {
    const Operation* source = output.get().definingOp();
    if (!nest->overwrites(output.index()) || (source && source->name() == "tensor.empty")) continue;
    return rewriter.setOperand(output, buildEmptyLike(rewriter, output.type(), output.get()));
  }
  return false;
}

/// An earlier input that gives the same element at every point.
std::optional<size_t> twinOf(const StructuredOp& nest, size_t input) {
  for (size_t earlier = 0; earlier < input; ++earlier) {
    if (&nest.operands[earlier].get() == &nest.operands[input].get() && nest.maps[earlier] == nest.maps[input])
      return earlier;
  }
  return std::nullopt;
}

/// Which operands can go. Those that stay must still tell how far each loop runs.
std::vector<bool> findUnneeded(const Operation& op, const StructuredOp& nest) {
  std::vector<bool> goes(nest.operands.size());
  std::vector<AffineMapAttr> left = nest.maps;
  for (size_t operand = 0; operand < goes.size(); ++operand) {
    const bool isUnneeded = operand < nest.inputCount
                                ? !nest.reads(operand) || twinOf(nest, operand)
                                : !op.results().empty() && !hasNoUses(op) &&
                                      op.result(operand - nest.inputCount).isUnused() && !nest.reads(operand);
    if (!isUnneeded) continue;
    left[operand] = scalarMap(op.context(), nest.loops.size());
    goes[operand] = boundsAllLoops(left, nest.loops.size());
    if (!goes[operand]) left[operand] = nest.maps[operand];
  }
  // A twin may be read in place of one that is not.
  for (size_t input = 0; input < nest.inputCount; ++input) {
    if (const auto twin = goes[input] && nest.reads(input) ? twinOf(nest, input) : std::nullopt) goes[*twin] = false;
  }
  return goes;
}

bool dropUnusedOperands(Operation& op, Rewriter& rewriter) {
  const std::optional<StructuredOp> nest = structuredOf(op);
  if (!nest) return false;
  const std::vector<bool> goes = findUnneeded(op, *nest);
  if (std::ranges::count(goes, true) == 0) return false;

  NewGeneric parts{.loops = nest->loops};
  for (const OpOperand& operand : nest->operands) {
    if (goes[operand.index()]) continue;
    (operand.index() < nest->inputCount ? parts.inputs : parts.outputs).push_back(&operand.get());
    parts.maps.push_back(nest->maps[operand.index()]);
  }
  Operation& slimmer = buildGeneric(rewriter, parts, [&](const Builder& body, const Values& elements) {
    Values arguments = valuesOf(nest->body->arguments());
    for (size_t operand = 0, next = 0; operand < arguments.size(); ++operand) {
      if (!goes[operand]) {
        arguments[operand] = elements[next++];
      } else if (nest->reads(operand)) {
        arguments[operand] = arguments[*twinOf(*nest, operand)];
      }
    }
    Values yielded;
    for (size_t output = nest->inputCount; Value * element : rewriter.inlineBody(*nest->body, arguments, body)) {
      if (!goes[output++]) yielded.push_back(element);
    }
    return yielded;
  });
  for (const auto& [key, value] : op.allAttributes().entries()) {
    if (!slimmer.attribute(key.value())) rewriter.setAttribute(slimmer, key.value(), value);
  }
  for (size_t next = 0; Value & result : op.results()) {
    if (!goes[nest->inputCount + result.index()]) rewriter.replace(result, slimmer.result(next++));
  }
  return rewriter.erase(op);
}

}  // namespace

constinit const RewritePattern kInlineUniformInputs{
    "inline-uniform-input", "Uses a scalar in the body in place of an input whose elements are all the same.", kGeneric,
    inlineUniformInputs};
constinit const RewritePattern kForgetOldOutputs{"forget-old-output",
                                                 "Writes into an empty tensor where nothing of the old output is kept.",
                                                 kGeneric, forgetOldOutputs};
constinit const RewritePattern kDropUnusedOperands{
    "drop-unused-operands", "Drops inputs that are not read or are there twice, and outputs that nothing uses.",
    kGeneric, dropUnusedOperands};

}  // namespace irpad::linalg
