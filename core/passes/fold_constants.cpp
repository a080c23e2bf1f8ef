#include "ir/builder.h"
#include "ir/constants.h"
#include "ir/rewriter.h"
#include "ops/dialect.h"
#include "passes/general_passes.h"
#include "semantics/kernels.h"
#include "support/hash_map.h"
#include "support/limits.h"

namespace irpad {
namespace {

/// Runs the op's kernel on as many of its operands as are constants.
Computation computeFromConstants(const Operation& op) {
  Computation computation{.resultTypes = typesOf(op.results())};
  bool takesOnlyConstants = true;
  for (const OpOperand& operand : op.operands()) {
    const Attribute value = constantValue(operand.get());
    const bool isConstant = value && value.type() == operand.type();
    computation.operands.push_back(isConstant ? Tensor::of(value) : std::nullopt);
    takesOnlyConstants &= isConstant;
  }
  op.definition()->kernel(op, computation);
  if (takesOnlyConstants && !computation.knowsAllOperands() && !computation.sameAs) {
    computation.obstacle = "takes a constant that is not dense numbers of a usual width";
  }
  return computation;
}

class ConstantFolder {
 public:
  explicit ConstantFolder(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void operator()(Operation& op, Rewriter& rewriter) {
    if (!op.definition() || !op.definition()->kernel || op.dialect()->constantOp().empty()) return;
    if (bytesMade_ > kMaxExpansionBytes) {
      leave(op, concat("comes after ", kMaxExpansionBytes >> 20, " MB of new constants, where the pass stops"));
      return rewriter.stop();
    }
    const Computation computation = computeFromConstants(op);
    if (!computation.obstacle.empty()) return leave(op, computation.obstacle);

    std::vector<Value*> values;
    if (computation.sameAs) values.push_back(&op.operand(*computation.sameAs));
    for (const Tensor& tensor : computation.results) {
      const Type type = op.result(values.size()).type();
      values.push_back(
          &Builder(op).value(op.dialect()->constantOp(), {}, type, {{kConstantValue, tensor.asConstant(type)}}));
      bytesMade_ += tensor.storedCount() * tensor.layout().elementBytes();
    }
    // In a graph region, an op can be its own operand.
    if (!values.empty() && values.front() != &op.result(0)) rewriter.replace(op, values);
  }

 private:
  void leave(const Operation& op, std::string_view reason) {
    if (!explained_.insert(&op).second) return;
    diagnostics_.report(Severity::Note, "not-folded"_code, nameRangeOf(op))
        << inQuotes(op.name()) << " is not folded: it " << reason;
  }

  Diagnostics& diagnostics_;
  HashSet<const Operation*> explained_;
  uint64_t bytesMade_ = 0;
};

void foldConstants(Operation& root, const PassRun& run) {
  ConstantFolder folder(run.diagnostics);
  Rewriter::applyGreedily(root, [&](Operation& op, Rewriter& rewriter) { folder(op, rewriter); });
}

}  // namespace

constinit const Pass kFoldConstantsPass{
    "fold-constants",
    "Works out the ops whose operands are constants, and puts constants in their place.",
    {},
    foldConstants};

}  // namespace irpad
