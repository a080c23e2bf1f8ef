#include "ops/shapes/tensor_facts.h"

#include <algorithm>

#include "builtin/elements.h"
#include "ir/constants.h"
#include "ir/dense_array.h"
#include "ops/dialect.h"

namespace irpad {
namespace {

/// Enough for the two amounts by which each dimension is padded.
constexpr int64_t kMostIntegers = 2 * kMaxRank;

int64_t saturated(const WideInt& value) { return value.toInt64().value_or(INT64_MAX); }

std::optional<std::vector<int64_t>> integersOfElements(ElementsAttr elements) {
  const ShapedType type = elements.shapedType();
  const int64_t count = type ? type.elementCount().value_or(INT64_MAX) : INT64_MAX;
  if (count > kMostIntegers || !type.elementType().isa<IntegerType, IndexType>()) return std::nullopt;
  const auto dense = elements.decoded().dyn_cast_or_null<DenseElementsAttr>();
  if (!dense || dense.isPoisoned()) return std::nullopt;
  std::vector<int64_t> integers(count);
  for (int64_t i = 0; i < count; ++i) integers[i] = saturated(dense.integerAt(i));
  return integers;
}

}  // namespace

FactSource::FactSource(const Context& context) {
  for (const auto& dialect : dialectsOf(context).dialects()) {
    const ShapeInterface* own = dialect->shapes();
    if (own && std::count(interfaces_.begin(), interfaces_.end(), own) == 0) interfaces_.push_back(own);
  }
}

std::optional<std::vector<int64_t>> FactSource::valuesOf(const Value& value) const {
  return integersOf(constantValue(value));
}

std::optional<PartialShape> FactSource::shapeOf(Type type) const {
  if (const auto tensor = type.dyn_cast_or_null<RankedTensorType>()) return PartialShape(tensor.shape());
  if (const auto shaped = type.dyn_cast_or_null<ShapedType>()) {
    return shaped.hasRank() ? PartialShape(shaped.shape()) : PartialShape();
  }
  for (const ShapeInterface* interface : interfaces_) {
    if (const std::optional<PartialShape> shape = interface->shapeOf(type)) return shape;
  }
  return std::nullopt;
}

TensorFacts FactSource::factsOfType(Type type) const {
  TensorFacts facts{.shape = shapeOf(type).value_or(PartialShape())};
  // A handle is a scalar, if it has a rank at all.
  if (facts.shape.rank() > 0) return facts;
  for (const ShapeInterface* interface : interfaces_) {
    if (!facts.held.hasRank()) facts.held = interface->heldBy(type);
  }
  return facts;
}

std::optional<std::span<const Type>> FactSource::itemsOf(Type type) const {
  if (type.isa<RankedTensorType>()) return std::nullopt;
  for (const ShapeInterface* interface : interfaces_) {
    if (const auto items = interface->itemsOf(type)) return items;
  }
  return std::nullopt;
}

PartialShape FactSource::recordedFor(const Value& value) const {
  for (const ShapeInterface* interface : interfaces_) {
    if (const PartialShape shape = interface->recordedFor(value); shape.hasRank()) return shape;
  }
  return {};
}

bool FactSource::hasRulesThatLookAround() const {
  return std::any_of(interfaces_.begin(), interfaces_.end(),
                     [](const ShapeInterface* interface) { return interface->hasRulesThatLookAround(); });
}

std::optional<std::vector<int64_t>> FactSource::integersOf(Attribute attribute) const {
  if (!attribute) return std::nullopt;
  if (const auto integer = attribute.dyn_cast<IntegerAttr>()) return std::vector{saturated(integer.value())};
  if (const auto elements = attribute.dyn_cast<ElementsAttr>()) return integersOfElements(elements);
  std::vector<int64_t> integers;
  if (const auto array = attribute.dyn_cast<ArrayAttr>(); array && array.size() <= kMostIntegers) {
    for (const Attribute element : array.elements()) {
      const auto one = element.isa<ArrayAttr, ElementsAttr>() ? std::nullopt : integersOf(element);
      if (!one || one->size() != 1) return std::nullopt;
      integers.push_back(one->front());
    }
    return integers;
  }
  if (const auto array = attribute.dyn_cast<DenseArrayAttr>(); array && array.size() <= kMostIntegers) {
    if (!array.elementType().isa<IntegerType>()) return std::nullopt;
    for (size_t i = 0; i < array.size(); ++i) integers.push_back(array.integerAt(i));
    return integers;
  }
  for (const ShapeInterface* interface : interfaces_) {
    if (auto own = interface->integersOf(attribute); own && own->size() <= kMostIntegers) return own;
  }
  return std::nullopt;
}

std::string FactSource::spell(PartialShape shape, Type type) const {
  std::string_view unknown = "?";
  for (const ShapeInterface* interface : interfaces_) {
    if (interface->shapeOf(type)) unknown = interface->unknownSize();
  }
  std::string text = shape.hasRank() ? "" : "*x";
  for (const int64_t size : shape.sizes()) text += size == kDynamic ? concat(unknown, 'x') : concat(size, 'x');
  return text;
}

}  // namespace irpad
