#include "semantics/tensor.h"

#include <cstring>

#include "support/limits.h"

namespace irpad {

Tensor::Tensor(Type elementType, Shape shape, std::string bytes)
    : elementType_(elementType), layout_(elementType), shape_(shape.begin(), shape.end()), bytes_(std::move(bytes)) {
  assert(layout_.elementBytes() > 0);
}

std::optional<Tensor> Tensor::of(Attribute constant) {
  if (!constant.isa<IntegerAttr, FloatAttr, DenseElementsAttr>()) return std::nullopt;
  const Type element = elementTypeOrSelf(constant.type());
  const unsigned width = ElementLayout(element).width;
  if (width == 0 || width > kMaxIntegerBits) return std::nullopt;
  if (const auto dense = constant.dyn_cast<DenseElementsAttr>()) {
    return Tensor(element, dense.type().shape(), std::string(dense.bytes()));
  }
  std::string bytes;
  if (const auto integer = constant.dyn_cast<IntegerAttr>()) integer.value().appendBytes(bytes, width);
  if (const auto number = constant.dyn_cast<FloatAttr>()) number.value().appendBytes(bytes);
  return Tensor(element, {}, std::move(bytes));
}

Tensor Tensor::ofInteger(Type type, int64_t value) {
  std::string bytes;
  WideInt(value).appendBytes(bytes, ElementLayout(type).width);
  return Tensor(type, {}, std::move(bytes));
}

int64_t Tensor::integerAt(size_t position) const {
  const std::string_view bytes = at(position);
  uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
  const unsigned spare = 64 - std::min(layout_.width, 64U);
  return readsAsSigned(elementType_) ? static_cast<int64_t>(bits << spare) >> spare : static_cast<int64_t>(bits);
}

std::string_view Tensor::at(size_t position) const {
  const size_t stride = layout_.elementBytes();
  return std::string_view(bytes_).substr(isSplat() ? 0 : position * stride, stride);
}

Attribute Tensor::asConstant(Type type) const {
  Context& context = type.context();
  if (const auto shaped = type.dyn_cast<ShapedType>()) return DenseElementsAttr::get(context, shaped, bytes_);
  if (layout_.format) return FloatAttr::get(context, type, Float::fromBytes(*layout_.format, bytes_));
  return IntegerAttr::get(context, type, WideInt::fromBytes(bytes_, layout_.width, readsAsSigned(type)));
}

}  // namespace irpad
