#include "ops/rewriting/folding.h"

#include "ir/constants.h"
#include "ops/dialect.h"
#include "ops/rewriting/effects.h"
#include "semantics/kernels.h"
#include "support/limits.h"

namespace irpad {
namespace {

bool foldConstants(Operation& op, Rewriter& rewriter) {
  if (rewriter.constantBytes > kMaxExpansionBytes) return false;
  std::vector<Attribute> operands;
  for (const OpOperand& operand : op.operands()) operands.push_back(constantValue(operand.get()));
  const Folding folding = foldOp(op, operands);
  if (!folding.obstacle.empty()) return rewriter.leave(op, "not-folded"_code) << "it " << folding.obstacle;
  // In a graph region, an op can be its own operand.
  if (folding.sameAs) return folding.sameAs != &op.result(0) && rewriter.replace(op, *folding.sameAs);
  if (folding.constants.empty()) return false;
  if ((rewriter.constantBytes += folding.bytes) > kMaxExpansionBytes) {
    return rewriter.leave(op, "not-folded"_code)
           << "it would take the pass past " << (kMaxExpansionBytes >> 20) << " MB of new constants, where it stops";
  }

  Values values;
  for (const Value& result : op.results()) {
    values.push_back(&buildConstant(rewriter, *op.dialect(), folding.constants[result.index()], result.type()));
  }
  return rewriter.replace(op, values);
}

}  // namespace

Folding foldOp(const Operation& op, std::span<const Attribute> operands) {
  if (!op.definition() || !op.definition()->kernel || op.dialect()->constantOp().empty()) return {};
  if (op.hasTrait(Trait::Constant) || !op.regions().empty() || !isOnlyItsResults(op)) return {};
  const auto unknown = static_cast<size_t>(std::count(operands.begin(), operands.end(), Attribute()));
  if (unknown > 0 && unknown == operands.size()) return {};

  Computation computation{.resultTypes = typesOf(op.results())};
  bool takesOnlyConstants = true;
  for (const OpOperand& operand : op.operands()) {
    const Attribute value = operands[operand.index()];
    const bool isConstant = value && value.type() == operand.type();
    computation.operands.push_back(isConstant ? Tensor::of(value) : std::nullopt);
    takesOnlyConstants &= isConstant;
  }
  op.definition()->kernel(op, computation);
  if (computation.sameAs) return {.sameAs = &op.operand(*computation.sameAs)};
  if (takesOnlyConstants && !computation.knowsAllOperands()) {
    return {.obstacle = "takes a constant that is not dense numbers of a usual width"};
  }
  if (!computation.obstacle.empty()) return {.obstacle = std::string(computation.obstacle)};

  Folding folding;
  for (const Tensor& tensor : computation.results) {
    folding.constants.push_back(tensor.asConstant(op.result(folding.constants.size()).type()));
    folding.bytes += tensor.storedCount() * tensor.layout().elementBytes();
  }
  return folding;
}

Value& buildConstant(const Builder& builder, const Dialect& dialect, Attribute value, Type type) {
  return builder.value(dialect.constantOp(), {}, type, {{kConstantValue, value}});
}

constinit const RewritePattern kFoldConstants{
    .name = "fold-constants",
    .summary = "Works out an op whose operands are constants, and puts the answer in its place.",
    .rewrite = foldConstants};

}  // namespace irpad
