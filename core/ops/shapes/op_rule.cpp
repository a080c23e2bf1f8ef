#include "ops/shapes/op_rule.h"

#include <algorithm>

#include "ops/op_definition.h"

namespace irpad {

bool OpRule::apply(const Operation& op) {
  if (!op.definition() || !op.definition()->dimensions) return false;
  op_ = &op;
  clear();
  tolerate(op.definition()->toleratedShapes);
  origins_.clear();
  extras_.clear();
  for (const OpOperand& operand : op.operands()) addTensors(operand.get(), &operand);
  for (const Value& result : op.results()) addTensors(result, nullptr);
  op.definition()->dimensions(*this);
  checkResults();
  return true;
}

void OpRule::addTensors(const Value& value, const OpOperand* use) {
  const Type type = value.type();
  const auto add = [&](PartialShape shape, std::optional<size_t> item) {
    use ? addOperand(shape) : addResult(shape);
    origins_.push_back({&value, use, item});
  };
  if (const auto items = facts_.itemsOf(type)) {
    for (size_t i = 0; i < items->size(); ++i) add(facts_.factsOfType((*items)[i]).shape, i);
  } else if (!type.isIn(kControlType)) {
    add(use ? facts_.factsOf(value).shape : facts_.shapeOf(type).value_or(PartialShape()), std::nullopt);
  }
}

Attribute OpRule::attribute(std::string_view key) const { return op_->attributeOrDefault(key); }

std::optional<int64_t> OpRule::integer(std::string_view key) const {
  const auto values = facts_.integersOf(attribute(key));
  return values && values->size() == 1 ? std::optional(values->front()) : std::nullopt;
}

std::optional<RuleArgument> OpRule::argument(std::string_view key) const {
  auto values = facts_.integersOf(attribute(key));
  if (!values) return std::nullopt;
  return RuleArgument{std::move(*values), {.attribute = key}};
}

std::optional<RuleArgument> OpRule::argumentIn(size_t index) const {
  if (index >= operandCount()) return std::nullopt;
  if (auto values = origins_[index].item ? std::nullopt : facts_.valuesOf(*origins_[index].value)) {
    return RuleArgument{std::move(*values), {index}};
  }
  const int64_t count = operand(index).elementCount();
  if (count == kDynamic || count > 2 * kMaxRank) return std::nullopt;
  return RuleArgument{std::vector(count, kUnknownValue), {index}};
}

families::Operands OpRule::tensorsOf(size_t index) const {
  const auto firstFrom = [&](size_t operand) -> size_t {
    const auto isEarlier = [&](const Origin& origin) { return origin.use && origin.use->index() < operand; };
    return std::partition_point(origins_.begin(), origins_.end(), isEarlier) - origins_.begin();
  };
  return {firstFrom(index), firstFrom(index + 1)};
}

PartialShape OpRule::heldBy(size_t operand) const {
  return operand < operandCount() ? facts_.factsOf(*origins_[operand].value).held : PartialShape();
}

OpRule::Extras& OpRule::extrasOf(size_t result) {
  if (result >= extras_.size()) extras_.resize(result + 1);
  return extras_[result];
}

void OpRule::giveValues(std::vector<int64_t> values, size_t result) { extrasOf(result).values = std::move(values); }

void OpRule::giveHeld(PartialShape shape, size_t result) {
  if (shape.hasRank()) extrasOf(result).held.emplace(shape.sizes().begin(), shape.sizes().end());
}

void OpRule::forward(size_t index, size_t result) {
  if (index >= operandCount()) return;
  const PartialShape shape = operand(index);
  if (shape.hasRank()) giveRank(result);
  for (int64_t dimension = 0; dimension < shape.rank(); ++dimension) give(factorOf(index, dimension), result);
  if (origins_[index].item) return;
  giveHeld(heldBy(index), result);
  if (auto values = facts_.valuesOf(*origins_[index].value)) giveValues(std::move(*values), result);
}

TensorFacts OpRule::factsOfResult(size_t index) const {
  TensorFacts facts{.shape = result(index)};
  if (index >= extras_.size()) return facts;
  if (const auto& held = extras_[index].held) facts.held = Shape(*held);
  if (const auto& values = extras_[index].values) facts.values = Shape(*values);
  return facts;
}

std::string OpRule::nameOf(RulePlace place) const {
  if (place.tensor >= origins_.size() || text_.empty()) return DimensionRule::nameOf(place);
  const auto& [value, use, item] = origins_[place.tensor];
  const SourceRange range = use ? rangeOf(*use) : rangeOf(*value);
  // One name may define several results.
  const bool isShared = !use && std::count_if(op_->results().begin(), op_->results().end(),
                                              [&](const Value& other) { return rangeOf(other) == range; }) > 1;
  if (range.empty() || isShared) return DimensionRule::nameOf(place);
  return concat(item ? concat("item ", *item, " of ") : "", inQuotes(range.of(text_)));
}

}  // namespace irpad
