#include "semantics/tensor.h"

#include <algorithm>
#include <cstring>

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

int64_t countOf(Shape shape) {
  int64_t count = 1;
  for (const int64_t size : shape) {
    if (__builtin_mul_overflow(count, size, &count)) count = INT64_MAX;
  }
  return count;
}

Tensor::Tensor(Type elementType, Shape shape, std::string bytes) : Tensor(elementType, ElementLayout(elementType)) {
  assert(elementBytes_ > 0);
  if (!shape.empty()) shape_ = std::make_shared<const std::vector<int64_t>>(shape.begin(), shape.end());
  hold(std::move(bytes));
}

void Tensor::hold(std::string_view bytes) {
  if (bytes.size() > kSmallBytes) return hold(std::string(bytes));
  byteCount_ = bytes.copy(small_, kSmallBytes);
  large_ = nullptr;
}

void Tensor::hold(std::string&& bytes) {
  if (bytes.size() <= kSmallBytes) return hold(std::string_view(bytes));
  byteCount_ = bytes.size();
  large_ = std::make_shared<std::string>(std::move(bytes));
}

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

Tensor Tensor::ofInteger(Type type, int64_t value) {
  Tensor scalar(type, ElementLayout(type));
  if (const unsigned width = scalar.layout_.width; width <= 64) {
    const uint64_t bits = static_cast<uint64_t>(value) << (64 - width) >> (64 - width);
    std::memcpy(scalar.small_, &bits, sizeof bits);
    scalar.byteCount_ = scalar.elementBytes_;
    return scalar;
  }
  std::string bytes;
  WideInt(value).appendBytes(bytes, scalar.layout_.width);
  scalar.hold(std::move(bytes));
  return scalar;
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

Tensor Tensor::zeros(Type elementType, Shape shape) {
  return Tensor(elementType, shape, std::string(ElementLayout(elementType).elementBytes(), '\0'));
}

int64_t Tensor::integerAt(size_t position) const {
  uint64_t bits = 0;
  if (!large_ && isSplat()) {
    std::memcpy(&bits, small_, sizeof bits);
  } else {
    std::memcpy(&bits, at(position).data(), std::min(elementBytes_, sizeof bits));
  }
  if (layout_.width >= 64) return static_cast<int64_t>(bits);
  const unsigned spare = 64 - layout_.width;
  bits <<= spare;
  return readsAsSigned(elementType_) ? static_cast<int64_t>(bits) >> spare : static_cast<int64_t>(bits >> spare);
}

int64_t Tensor::indexAt(size_t position) const {
  const int64_t index = integerAt(position);
  return index < 0 && !readsAsSigned(elementType_) ? INT64_MAX : index;
}

std::vector<int64_t> Tensor::integers() const {
  std::vector<int64_t> values(count());
  for (size_t i = 0; i < values.size(); ++i) values[i] = integerAt(i);
  return values;
}

double Tensor::numberAt(size_t position) const {
  const std::string_view number = at(position).substr(0, layout_.numberBytes());
  if (layout_.format) return Float::fromBytes(*layout_.format, number).toDouble();
  return WideInt::fromBytes(number, layout_.width, readsAsSigned(layout_.numberType)).toDouble();
}

Tensor Tensor::element(size_t position) const {
  Tensor scalar(elementType_, layout_);
  scalar.hold(at(position));
  return scalar;
}

Tensor Tensor::reshaped(Shape shape) const {
  Tensor result = *this;
  result.shape_ = shape.empty() ? nullptr : std::make_shared<const std::vector<int64_t>>(shape.begin(), shape.end());
  return result;
}

Tensor Tensor::withElements(Type elementType, std::string bytes) const {
  Tensor result(elementType, elementType == elementType_ ? layout_ : ElementLayout(elementType));
  result.shape_ = shape_;
  result.hold(std::move(bytes));
  return result;
}

Tensor Tensor::retyped(Type elementType) const {
  Tensor result = *this;
  result.elementType_ = elementType;
  result.layout_ = ElementLayout(elementType);
  assert(result.layout_.elementBytes() == elementBytes_);
  return result;
}

char* Tensor::mutableBytes() {
  if (shape_ && isSplat() && count() != 1) {
    const size_t total = static_cast<size_t>(count()) * elementBytes_;
    std::string all;
    all.reserve(total);
    if (total > 0) all = bytes();
    while (all.size() < total) all.append(all, 0, total - all.size());
    hold(std::move(all));
  } else if (large_.use_count() > 1) {
    large_ = std::make_shared<std::string>(*large_);
  }
  return large_ ? large_->data() : small_;
}

void Tensor::set(size_t position, std::string_view element) {
  assert(element.size() == elementBytes_);
  // This also covers an `element` that points into a splat, whose bytes are about to move.
  if (isSplat() && element == bytes()) return;
  std::memmove(mutableBytes() + position * elementBytes_, element.data(), elementBytes_);
}

Attribute Tensor::asConstant(Type type) const {
  Context& context = type.context();
  if (const auto shaped = type.dyn_cast<ShapedType>()) return DenseElementsAttr::get(context, shaped, bytes());
  if (layout_.format) return FloatAttr::get(context, type, Float::fromBytes(*layout_.format, bytes()));
  return IntegerAttr::get(context, type, WideInt::fromBytes(bytes(), layout_.width, readsAsSigned(type)));
}

}  // namespace irpad
