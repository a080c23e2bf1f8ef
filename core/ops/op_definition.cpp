#include "ops/op_definition.h"

#include "ir/dense_array.h"

namespace irpad {
namespace {

bool allows(Arity arity, int64_t size) {
  return size == 1 || (arity == Arity::Optional && size == 0) || (arity == Arity::Variadic && size >= 0);
}

std::optional<Segment> findListedSegment(std::span<const ValueDefinition> groups, size_t index, size_t count,
                                         DenseArrayAttr sizes) {
  if (!sizes || !isSignlessInteger(sizes.elementType(), 32) || sizes.size() != groups.size()) return std::nullopt;
  Segment segment;
  uint64_t total = 0;
  for (size_t i = 0; i < groups.size(); ++i) {
    const int64_t size = sizes.integerAt(i);
    if (!allows(groups[i].arity, size)) return std::nullopt;
    if (i == index) segment = {static_cast<size_t>(total), static_cast<size_t>(size)};
    total += size;
  }
  return total == count ? std::optional(segment) : std::nullopt;
}

}  // namespace

const AttributeDefinition* OpDefinition::findAttribute(std::string_view key) const {
  for (const AttributeDefinition& attribute : attributes) {
    if (attribute.name == key) return &attribute;
  }
  return nullptr;
}

std::optional<Segment> findSegment(std::span<const ValueDefinition> groups, size_t index, size_t count,
                                   Attribute sizes) {
  if (sizes) return findListedSegment(groups, index, count, sizes.dyn_cast<DenseArrayAttr>());

  const size_t fixed = std::count_if(groups.begin(), groups.end(), [](auto& g) { return g.arity == Arity::One; });
  const size_t flexible = groups.size() - fixed;
  if (count < fixed || (flexible == 0 ? count != fixed : (count - fixed) % flexible != 0)) return std::nullopt;
  const size_t share = flexible == 0 ? 0 : (count - fixed) / flexible;
  Segment segment;
  for (size_t i = 0; i < groups.size(); ++i) {
    const size_t size = groups[i].arity == Arity::One ? 1 : share;
    if (!allows(groups[i].arity, static_cast<int64_t>(size))) return std::nullopt;
    if (i < index) segment.begin += size;
    if (i == index) segment.size = size;
  }
  return segment;
}

namespace {

template <typename Item>
std::span<Item> group(const Operation& op, std::span<Item> items, std::span<const ValueDefinition> groups, size_t index,
                      std::string_view sizesKey) {
  const Attribute sizes = op.definition()->findAttribute(sizesKey) ? op.attribute(sizesKey) : Attribute();
  const Segment segment = findSegment(groups, index, items.size(), sizes).value_or(Segment{});
  return items.subspan(segment.begin, segment.size);
}

}  // namespace

std::span<OpOperand> operandGroup(const Operation& op, size_t index) {
  return group(op, op.operands(), op.definition()->operands, index, OpDefinition::kOperandSegmentSizes);
}

std::span<Value> resultGroup(const Operation& op, size_t index) {
  return group(op, op.results(), op.definition()->results, index, OpDefinition::kResultSegmentSizes);
}

}  // namespace irpad
