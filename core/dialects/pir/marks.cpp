#include "ops/interfaces/marks.h"

#include "dialects/pir/interfaces.h"
#include "dialects/pir/ops.h"
#include "dialects/pir/text.h"

namespace irpad::pir {
namespace {

constexpr MarkKind kGradientFlows{"gradient flows", "The backward pass computes a gradient for this value.",
                                  MarkKind::Look::Flowing};
constexpr MarkKind kGradientStops{
    "gradient stops", "It borders on values that have gradients, but has none itself, so none passes through it.",
    MarkKind::Look::Stopped};
constexpr MarkKind kPersistable{"persistable", "It outlives a run of the program, as weights and optimiser state do.",
                                MarkKind::Look::Badge, /*totalsBytes=*/true};

/// The newest of the spellings that `value` has, if that one is true. Else empty.
std::string_view persistableKeyOf(const Value& value) {
  for (const std::string_view key : kPersistableKeys) {
    if (const std::optional<bool> flag = flagOf(value, key)) return *flag ? key : "";
  }
  return {};
}

/// Groups and loops print no attributes, so their values have the flags of those that they pass on. Null for any other.
const Value* passedOnAs(const Value& value) {
  const Operation* op = value.definingOp() ? value.definingOp() : value.ownerBlock()->parentOp();
  const bool isLoop = sourceOf(*op).spelling & kLoopForm;
  if (op->regions().empty() || (!isLoop && !(isGroup(op->operationName()) && value.definingOp()))) return nullptr;
  const Operation* source = value.definingOp() ? yieldOf(op->region(0)) : op;
  const size_t index = value.index() + (isLoop ? 1 : 0);
  return source && index < source->operands().size() ? &source->operand(index) : nullptr;
}

class GradientSurvey {
 public:
  explicit GradientSurvey(const Operation& root) : flows_(root.context().counts().values) { visit(root); }

  std::span<const Value* const> values() const { return values_; }
  bool flows(const Value& value) const { return flows_[value.id()]; }
  bool stops(const Value& value) const {
    if (flagOf(value, kStopGradient) != true) return false;
    if (takesGradient_.contains(value.definingOp())) return true;
    return std::any_of(value.uses().begin(), value.uses().end(),
                       [&](const OpOperand& use) { return givesGradient_.contains(&use.owner()); });
  }

 private:
  /// A value comes after all that it could be passed on from.
  void visit(const Operation& op) {
    for (const Region* region : op.regions()) {
      for (const Block& block : region->blocks()) {
        for (const Value* argument : block.arguments()) settle(*argument);
        for (const Operation& nested : block.operations()) visit(nested);
      }
    }
    for (const Value& result : op.results()) {
      if (settle(result)) givesGradient_.insert(&op);
    }
    for (const OpOperand& operand : op.operands()) {
      if (flows(operand.get())) takesGradient_.insert(&op);
    }
  }

  bool settle(const Value& value) {
    values_.push_back(&value);
    const std::optional<bool> isStopped = flagOf(value, kStopGradient);
    const Value* source = isStopped ? nullptr : passedOnAs(value);
    return flows_[value.id()] = source ? flows(*source) : isStopped == false;
  }

  std::vector<const Value*> values_;
  /// By `Value::id`.
  std::vector<bool> flows_;
  /// The ops with an operand that has a gradient, and those with such a result.
  HashSet<const Operation*> takesGradient_;
  HashSet<const Operation*> givesGradient_;
};

class PaddleMarks final : public MarkInterface {
 public:
  void findMarks(Operation& root, FunctionRef<void(const Mark&)> add) const override {
    const GradientSurvey survey(root);
    for (const Value* value : survey.values()) {
      if (isKeyword(value->type(), kNullType)) continue;
      if (survey.flows(*value)) add({value, &kGradientFlows});
      if (survey.stops(*value)) add({value, &kGradientStops});
      if (!persistableKeyOf(*value).empty()) add({value, &kPersistable, bytesOf(value->type())});
    }
  }

  MarkDetails details(const Mark& mark) const override {
    if (mark.kind == &kPersistable) return {concat("Its ", persistableKeyOf(*mark.value), " is true.")};
    if (const std::optional<bool> isStopped = flagOf(*mark.value, kStopGradient)) {
      return {concat("Its stop_gradient is ", *isStopped, '.')};
    }
    return {"Paddle prints no flag for it, but it passes on a value that has a gradient.",
            {{"passes on", passedOnAs(*mark.value)}}};
  }
};

}  // namespace

const MarkInterface& pirMarks() {
  static constexpr PaddleMarks kMarks;
  return kMarks;
}

}  // namespace irpad::pir
