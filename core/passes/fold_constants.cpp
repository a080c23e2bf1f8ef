#include "ir/constants.h"
#include "ir/dialect.h"
#include "passes/general_passes.h"
#include "semantics/kernels.h"
#include "support/hash_map.h"
#include "support/limits.h"

namespace irpad {
namespace {

class ConstantFolder {
 public:
  explicit ConstantFolder(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// An op is tried once, and again whenever an operand becomes known, so the order of the text does not matter.
  void run(Operation& root) {
    root.walk([&](Operation& op) { enqueue(op); });
    for (size_t next = 0; next < pending_.size(); ++next) {
      Operation& op = *pending_[next];
      if (settled_.contains(&op)) continue;
      if (bytesMade_ > kMaxExpansionBytes) {
        return leave(op,
                     concat("comes after ", kMaxExpansionBytes >> 20, " MB of new constants, where the pass stops"));
      }
      tryToFold(op);
    }
  }

 private:
  void enqueue(Operation& op) {
    if (op.definition() && op.definition()->kernel && !op.dialect()->constantOp().empty()) pending_.push_back(&op);
  }

  void leave(const Operation& op, std::string_view reason) {
    settled_.insert(&op);
    diagnostics_.report(Severity::Note, "not-folded"_code, op.nameRange())
        << inQuotes(op.name()) << " is not folded: it " << reason;
  }

  void tryToFold(Operation& op) {
    Computation computation{.resultTypes = typesOf(op.results())};
    bool takesOnlyConstants = true;
    for (const OpOperand& operand : op.operands()) {
      const Attribute value = constantValue(operand.get());
      const bool isConstant = value && value.type() == operand.type();
      computation.operands.push_back(isConstant ? Tensor::of(value) : std::nullopt);
      takesOnlyConstants &= isConstant;
    }
    op.definition()->kernel(op, computation);
    if (!computation.obstacle.empty()) return leave(op, computation.obstacle);
    if (!computation.results.empty()) {
      for (Value& result : op.results()) {
        replace(result, insertConstant(result, computation.results[result.index()].asConstant(result.type())));
      }
    } else if (computation.sameAs && &op.operand(*computation.sameAs) != &op.result(0)) {
      replace(op.result(0), op.operand(*computation.sameAs));
    } else {
      if (takesOnlyConstants) leave(op, "takes a constant that is not dense numbers of a usual width");
      return;
    }
    settled_.insert(&op);
    op.erase();
  }

  Value& insertConstant(const Value& result, Attribute value) {
    Operation& origin = *result.definingOp();
    OperationState state{.location = origin.location, .resultTypes = {result.type()}, .source = placeOf(origin)};
    state.name = &origin.context().operationName(origin.dialect()->constantOp());
    state.setAttribute(origin.context(), kConstantValue, value);
    Operation& constant = Operation::create(origin.context(), state);
    constant.result(0).setRange(result.range());
    origin.block()->insertBefore(&origin, constant);
    if (value.isa<DenseElementsAttr>()) bytesMade_ += value.cast<DenseElementsAttr>().bytes().size();
    return constant.result(0);
  }

  void replace(Value& result, Value& by) {
    for (const OpOperand& use : result.uses()) enqueue(use.owner());
    result.replaceAllUsesWith(by);
  }

  Diagnostics& diagnostics_;
  std::vector<Operation*> pending_;
  /// The ops that are gone, or will not be tried again.
  HashSet<const Operation*> settled_;
  uint64_t bytesMade_ = 0;
};

}  // namespace

constinit const Pass kFoldConstantsPass{
    "fold-constants",
    "Works out the ops whose operands are constants, and puts constants in their place.",
    {},
    [](Operation& root, const PassRun& run) { ConstantFolder(run.diagnostics).run(root); }};

}  // namespace irpad
