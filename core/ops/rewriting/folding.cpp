#include "ops/rewriting/folding.h"

#include "ir/constants.h"
#include "ops/dialect.h"
#include "ops/elementwise.h"
#include "ops/rewriting/effects.h"
#include "semantics/kernels.h"

namespace irpad {
namespace {

Prediction runKernel(const Operation& op, Constants operands) {
  if (!op.definition() || !op.definition()->kernel || op.dialect()->constantOp().empty()) return {};
  // Only a select can do with less than all, and only if it knows its condition.
  if (!operands.empty() && !operands[0]) return {};
  if (op.hasTrait(Trait::Constant) || !op.regions().empty() || !isOnlyItsResults(op)) return {};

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

  Prediction prediction;
  for (const Tensor& tensor : computation.results) {
    prediction.constants.push_back(tensor.asConstant(op.result(prediction.constants.size()).type()));
    prediction.bytes += tensor.storedCount() * tensor.layout().elementBytes();
  }
  return prediction;
}

bool moveConstantRight(Operation& op, Rewriter& rewriter) {
  if (!op.hasTrait(Trait::Commutative) || op.operands().size() != 2) return false;
  Value& left = op.operand(0);
  return constantValue(left) && !constantValue(op.operand(1)) && rewriter.setOperand(op.operands()[0], op.operand(1)) &&
         rewriter.setOperand(op.operands()[1], left);
}

}  // namespace

std::vector<Attribute> constantOperandsOf(const Operation& op) {
  std::vector<Attribute> constants;
  constants.reserve(op.operands().size());
  for (const OpOperand& operand : op.operands()) constants.push_back(constantValue(operand.get()));
  return constants;
}

Prediction predictOp(const Operation& op, Constants constants) {
  if (!op.isWellFormed()) return {};
  Prediction prediction = isScalarArithmetic(op) ? runKernel(op, constants) : Prediction();
  for (const RewritePattern* pattern : op.definition()->simplifications) {
    if (prediction.sameAs || prediction.choice || !prediction.constants.empty()) break;
    if (pattern->predict && (pattern->op.empty() || pattern->op == op.name()))
      prediction = pattern->predict(op, constants);
  }
  return prediction;
}

bool applyPrediction(Operation& op, const RewritePattern& pattern, Rewriter& rewriter) {
  if (!rewriter.mayKeepConstants(0)) return false;
  const Prediction prediction = pattern.predict(op, constantOperandsOf(op));
  if (!prediction.obstacle.empty()) return rewriter.leave(op, "not-folded"_code) << "it " << prediction.obstacle;
  // In a graph region, an op can be its own operand.
  if (prediction.sameAs) return prediction.sameAs != &op.result(0) && rewriter.replace(op, *prediction.sameAs);
  if (prediction.constants.empty()) return false;
  if (!rewriter.mayKeepConstants(prediction.bytes)) {
    return rewriter.leave(op, "not-folded"_code) << "it would take the pass past " << (kMaxExpansionBytes >> 20)
                                                 << " MB of new constants, where folding stops";
  }
  Values values;
  for (const Value& result : op.results()) {
    values.push_back(&buildConstant(rewriter, *op.dialect(), prediction.constants[result.index()], result.type()));
  }
  return rewriter.replace(op, values);
}

Value& buildConstant(const Builder& builder, const Dialect& dialect, Attribute value, Type type) {
  return builder.value(dialect.constantOp(), {}, type, {{kConstantValue, value}});
}

constinit const RewritePattern kFoldConstants{
    .name = "fold-constants",
    .summary = "Works out an op whose operands are constants, and puts the answer in its place.",
    .predict = runKernel};

constinit const RewritePattern kConstantToTheRight{
    .name = "constant-to-the-right",
    .summary = "Puts the constant last where the order makes no difference, so that other rewrites find it there.",
    .rewrite = moveConstantRight};

}  // namespace irpad
