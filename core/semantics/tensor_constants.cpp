// Between tensors and the attributes and numbers that are written in a text.

#include "semantics/tensor.h"
#include "support/limits.h"

namespace irpad {
namespace {

std::optional<Tensor> tensorOfSparse(SparseElementsAttr sparse) {
  const std::optional<Tensor> values = Tensor::of(sparse.values());
  const Shape shape = sparse.type().shape();
  if (!values || countOf(shape) > static_cast<int64_t>(kMaxExpansionBytes / values->layout().elementBytes())) {
    return std::nullopt;
  }
  Tensor tensor = Tensor::zeros(values->elementType(), shape);
  // Of two entries for one index, the first counts.
  for (int64_t entry = sparse.entryCount(); entry-- > 0;) {
    int64_t position = 0;
    for (int64_t axis = 0; axis < std::ssize(shape); ++axis) {
      position = position * shape[axis] + sparse.coordinate(entry, axis);
    }
    tensor.set(position, values->at(entry));
  }
  return tensor;
}

std::optional<Tensor> tensorOfResource(DenseResourceElementsAttr resource) {
  const std::string_view bytes = resource.blob().bytes;
  if (!resource.blob().isDefined || resource.bytesNeeded() != std::ssize(bytes)) return std::nullopt;
  return Tensor(resource.type().elementType(), resource.type().shape(), std::string(bytes));
}

}  // namespace

std::optional<Tensor> Tensor::of(Attribute constant) {
  if (const auto elements = constant.dyn_cast_or_null<ElementsAttr>()) constant = elements.decoded();
  if (!constant || !constant.isa<IntegerAttr, FloatAttr, ElementsAttr>()) return std::nullopt;
  const Type element = elementTypeOrSelf(constant.type());
  const unsigned width = ElementLayout(element).width;
  if (width == 0 || width > kMaxIntegerBits) return std::nullopt;
  if (const auto sparse = constant.dyn_cast<SparseElementsAttr>()) return tensorOfSparse(sparse);
  if (const auto resource = constant.dyn_cast<DenseResourceElementsAttr>()) return tensorOfResource(resource);
  if (const auto dense = constant.dyn_cast<DenseElementsAttr>()) {
    return Tensor(element, dense.type().shape(), std::string(dense.bytes()));
  }
  std::string bytes;
  if (const auto integer = constant.dyn_cast<IntegerAttr>()) integer.value().appendBytes(bytes, width);
  if (const auto number = constant.dyn_cast<FloatAttr>()) number.value().appendBytes(bytes);
  if (bytes.empty()) return std::nullopt;
  return Tensor(element, {}, std::move(bytes));
}

Tensor Tensor::ofNumber(Type type, double value) {
  const ElementLayout layout(type);
  std::string bytes;
  if (layout.format) {
    Float::fromDouble(*layout.format, value).appendBytes(bytes);
  } else {
    WideInt(static_cast<int64_t>(value)).appendBytes(bytes, layout.width);
  }
  bytes.resize(layout.elementBytes());
  return Tensor(type, {}, std::move(bytes));
}

double Tensor::numberAt(size_t position) const {
  const std::string_view number = at(position).substr(0, layout_.numberBytes());
  if (layout_.format) return Float::fromBytes(*layout_.format, number).toDouble();
  return WideInt::fromBytes(number, layout_.width, readsAsSigned(layout_.numberType)).toDouble();
}

Attribute Tensor::asConstant(Type type) const {
  Context& context = type.context();
  if (const auto shaped = type.dyn_cast<ShapedType>()) return DenseElementsAttr::get(context, shaped, bytes());
  if (layout_.format) return FloatAttr::get(context, type, Float::fromBytes(*layout_.format, bytes()));
  return IntegerAttr::get(context, type, WideInt::fromBytes(bytes(), layout_.width, readsAsSigned(type)));
}

}  // namespace irpad
