// What the kinds of elements attribute share, above all the way to their values.

#include "builtin/elements.h"

#include "ir/core_attributes.h"
#include "ir/describer.h"
#include "ir/printer.h"
#include "support/limits.h"

namespace irpad {
namespace {

Attribute decodeNumber(const ElementLayout& layout, std::string_view bytes) {
  const Type type = layout.numberType;
  if (layout.format) return FloatAttr::get(type.context(), type, Float::fromBytes(*layout.format, bytes));
  return IntegerAttr::get(type.context(), type, WideInt::fromBytes(bytes, layout.width, readsAsSigned(type)));
}

/// Null if `bytes` end before that element does.
Attribute decodeElement(const ElementLayout& layout, std::string_view bytes, int64_t position) {
  const size_t stride = layout.elementBytes();
  if (!layout.isNumeric() || layout.width > kMaxIntegerBits) return {};
  if (stride != 0 && static_cast<uint64_t>(position) >= bytes.size() / stride) return {};
  bytes.remove_prefix(static_cast<size_t>(position) * stride);
  const Attribute first = decodeNumber(layout, bytes);
  if (!layout.isComplex) return first;
  return ArrayAttr::get(first.context(), std::array{first, decodeNumber(layout, bytes.substr(layout.numberBytes()))});
}

/// For all but sparse constants. A splat ignores `position`, which is missing if it does not fit 64 bits.
Attribute storedValue(ElementsAttr elements, std::optional<int64_t> position) {
  const ElementLayout layout(elements.shapedType().elementType());
  if (const auto strings = elements.dyn_cast<DenseStringElementsAttr>()) {
    return StringAttr::get(elements.context(), strings.strings()[strings.isSplat() ? 0 : position.value_or(0)]);
  }
  if (const auto dense = elements.dyn_cast<DenseElementsAttr>()) {
    return decodeElement(layout, dense.bytes(), dense.isSplat() ? 0 : position.value_or(0));
  }
  const ResourceBlob& blob = elements.cast<DenseResourceElementsAttr>().blob();
  return blob.isDefined && position ? decodeElement(layout, blob.bytes, *position) : Attribute();
}

Attribute sparseValue(SparseElementsAttr sparse, std::span<const int64_t> index) {
  if (const std::optional<int64_t> entry = sparse.findEntry(index)) return sparse.values().valueAtFlat(*entry);
  const ElementLayout layout(sparse.type().elementType());
  if (!layout.isNumeric()) return StringAttr::get(sparse.context(), "");
  return decodeElement(layout, std::string(layout.elementBytes(), '\0'), 0);
}

/// Null unless the values can be known and counted.
ElementsAttr indexable(ElementsAttr elements) {
  const ElementsAttr decoded = elements.decoded();
  return decoded && decoded.shapedType().hasStaticShape() ? decoded : ElementsAttr();
}

}  // namespace

ElementLayout::ElementLayout(Type elementType) {
  const auto complex = elementType.dyn_cast<ComplexType>();
  const Type number = complex ? complex.elementType() : elementType;
  if (!number.isa<IntegerType, FloatType, IndexType>()) return;
  numberType = number;
  width = scalarWidth(number);
  isComplex = static_cast<bool>(complex);
  if (const auto floatType = number.dyn_cast<FloatType>()) format = &floatType.format();
}

bool verifyConstantType(EmitError emitError, ShapedType type) {
  if (!type || !type.hasStaticShape()) {
    return emitError("dense-type"_code, 0) << "a constant needs a type whose sizes are all known, found " << type;
  }
  if (const unsigned width = ElementLayout(type.elementType()).width; width > kMaxIntegerBits) {
    return emitError("limit-integer-size"_code, 0)
           << "the elements are " << width << " bits wide, and the limit is " << kMaxIntegerBits;
  }
  return true;
}

ElementsAttr ElementsAttr::decoded() const {
  if (isa<DenseElementsAttr, DenseStringElementsAttr, SparseElementsAttr, DenseResourceElementsAttr>()) return *this;
  const Attribute dense(descriptor().decode ? descriptor().decode(*storage()) : nullptr);
  return dense.isa<DenseElementsAttr, DenseStringElementsAttr>() ? dense.cast<ElementsAttr>() : ElementsAttr();
}

Attribute ElementsAttr::valueAt(std::span<const int64_t> index) const {
  const ElementsAttr elements = indexable(*this);
  if (!elements) return {};
  const Shape shape = elements.shapedType().shape();
  if (index.size() != shape.size()) return {};
  int64_t position = 0;
  bool overflows = false;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (index[axis] < 0 || index[axis] >= shape[axis]) return {};
    overflows |= __builtin_mul_overflow(position, shape[axis], &position);
    overflows |= __builtin_add_overflow(position, index[axis], &position);
  }
  if (const auto sparse = elements.dyn_cast<SparseElementsAttr>()) return sparseValue(sparse, index);
  return storedValue(elements, overflows ? std::nullopt : std::optional(position));
}

Attribute ElementsAttr::valueAtFlat(int64_t position) const {
  const ElementsAttr elements = indexable(*this);
  if (!elements || position < 0) return {};
  const Shape shape = elements.shapedType().shape();
  std::vector<int64_t> index(shape.size());
  for (size_t axis = shape.size(); axis-- > 0;) {
    if (shape[axis] == 0) return {};
    index[axis] = position % shape[axis];
    position /= shape[axis];
  }
  return position == 0 ? elements.valueAt(index) : Attribute();
}

std::optional<int64_t> DenseResourceElementsAttr::bytesNeeded() const {
  const ElementLayout layout(type().elementType());
  const std::optional<int64_t> count = type().elementCount();
  int64_t total = 0;
  if (!count || !layout.isNumeric() || layout.width % 8 != 0) return std::nullopt;
  return __builtin_mul_overflow(*count, layout.elementBytes(), &total) ? std::nullopt : std::optional(total);
}

void DenseResourceElementsAttr::write(Printer& printer) const {
  if (!blob().remnant.empty()) {
    printer << "dense<" << blob().remnant << '>';
    return;
  }
  printer << "dense_resource<";
  printer.printKeywordOrString(blob().key);
  printer << '>';
}

void DenseResourceElementsAttr::describe(Describer& describer) const {
  if (!blob().remnant.empty()) return describer.fact("values", "not known: the constant was cut short");
  describer.fact("key", blob().key);
  describer.fact("blob", blob().isDefined ? counted(std::ssize(blob().bytes), "byte") : "not in this file");
}

}  // namespace irpad
