#include "semantics/tensor.h"

#include <algorithm>
#include <cstring>

namespace irpad {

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

}  // namespace irpad
