#include "ops/shapes/ruled_kernel.h"

#include "ops/op_definition.h"
#include "support/hash_map.h"
#include "support/limits.h"

namespace irpad {
namespace {

/// At run time, all is known of an operand.
class OperandFacts final : public FactSource {
 public:
  OperandFacts(const Operation& op, const Computation& computation) : FactSource(op.context()) {
    for (const OpOperand& operand : op.operands()) tensors_[&operand.get()] = &*computation.operands[operand.index()];
  }

  TensorFacts factsOf(const Value& value) const override { return {tensors_.at(&value)->shape()}; }

  std::optional<std::vector<int64_t>> valuesOf(const Value& value) const override {
    const Tensor& tensor = *tensors_.at(&value);
    if (tensor.layout().format || tensor.count() > 2 * kMaxRank) return std::nullopt;
    std::vector<int64_t> values(tensor.count());
    for (size_t i = 0; i < values.size(); ++i) values[i] = std::max(tensor.indexAt(i), kUnknownValue + 1);
    return values;
  }

 private:
  HashMap<const Value*, const Tensor*> tensors_;
};

/// An op is a shorter way to write a long constant, so it is folded only if its result is short or likely a splat.
bool isWorthFolding(const Computation& computation, Shape result) {
  constexpr int64_t kMostElements = 1 << 16;
  const auto isSplat = [](const std::optional<Tensor>& operand) { return operand->isSplat(); };
  return countOf(result) <= kMostElements ||
         (!computation.operands.empty() && std::ranges::all_of(computation.operands, isSplat));
}

bool holdsNumbers(Type type) {
  const unsigned width = ElementLayout(elementTypeOrSelf(type)).width;
  return width > 0 && width <= kMaxIntegerBits;
}

}  // namespace

bool worksOnKnownNumbers(const Operation& op, const Computation& computation) {
  const auto isNumeric = [](const auto& value) {
    return !value.type().template isa<ShapedType>() || holdsNumbers(value.type());
  };
  // An op that is not held to its definition may lack operands.
  const auto needed = std::ranges::count(op.definition()->operands, Arity::One, &ValueDefinition::arity);
  return computation.knowsAllOperands() && std::ssize(op.operands()) >= needed && !op.results().empty() &&
         std::ranges::all_of(op.operands(), isNumeric) && std::ranges::all_of(op.results(), isNumeric);
}

void computeByRule(const Operation& op, Computation& computation, FunctionRef<void(Ruled)> kernel) {
  if (!worksOnKnownNumbers(op, computation)) return;
  const OperandFacts facts(op, computation);
  OpRule rule(facts);
  RuleDetails details;
  rule.recordIn(details);
  if (!rule.apply(op) || rule.operandCount() != op.operands().size()) return;
  if (rule.fault()) {
    computation.obstacle = rule.fault()->diagnostic.message;
    return;
  }
  RuledOpWithAttributes ruled{{computation, rule, details}, rule};
  bool areAllEmpty = true;
  for (size_t i = 0; i < rule.resultCount(); ++i) {
    const OpRule::Origin& origin = rule.originOf(rule.operandCount() + i);
    const Type type = origin.item ? (*facts.itemsOf(origin.value->type()))[*origin.item] : origin.value->type();
    ruled.resultElements.push_back(elementTypeOrSelf(type));
    if (!holdsNumbers(type) || !rule.result(i).isStatic() ||
        !computation.hasRoomFor(ruled.resultElements[i], ruled.resultShape(i))) {
      return;
    }
    if (!computation.budget && !isWorthFolding(computation, ruled.resultShape(i))) {
      computation.obstacle = "has too large a result";
      return;
    }
    areAllEmpty &= countOf(ruled.resultShape(i)) == 0;
  }
  if (areAllEmpty) {
    for (const Type element : ruled.resultElements) ruled.give(Tensor(element, std::array<int64_t, 1>{0}, {}));
  } else {
    kernel(ruled);
  }
  if (computation.results.size() != rule.resultCount()) computation.results.clear();
}

}  // namespace irpad
