#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "builtin/elements.h"

namespace irpad {

/// How many elements a shape has, or the largest `int64_t` if they are more. No size is dynamic.
int64_t countOf(Shape shape);

/// A value that a program computes. A scalar is a tensor of rank 0, and a vector is one too.
///
/// Its numbers lie as in a dense constant, in row-major order. If all elements are equal, one may stand for all: that
/// is a *splat*. Copies share their elements until one of them is changed, and a scalar allocates nothing.
class Tensor {
 public:
  /// `bytes` hold one element, or every one. `elementType` is numeric, and no size is dynamic.
  Tensor(Type elementType, Shape shape, std::string bytes);
  /// Nothing unless `constant` is an integer, a float, or elements that are known numbers.
  static std::optional<Tensor> of(Attribute constant);
  /// A scalar of an integer type or of `index`. It keeps the bits that fit.
  static Tensor ofInteger(Type type, int64_t value);
  /// The scalar of any numeric type that is nearest to `value`. For an integer type, `value` is whole.
  static Tensor ofNumber(Type type, double value);
  /// A splat with no bit set.
  static Tensor zeros(Type elementType, Shape shape);

  Type elementType() const { return elementType_; }
  const ElementLayout& layout() const { return layout_; }
  Shape shape() const { return shape_ ? Shape(*shape_) : Shape(); }
  size_t rank() const { return shape().size(); }
  int64_t count() const { return countOf(shape()); }
  bool isSplat() const { return byteCount_ == elementBytes_; }
  /// How many elements it keeps.
  size_t storedCount() const { return byteCount_ / elementBytes_; }

  /// Of the elements that it keeps. They are aligned for any number of up to 64 bits.
  std::string_view bytes() const { return {large_ ? large_->data() : small_, byteCount_}; }
  template <typename Number>
  std::span<const Number> stored() const {
    return {reinterpret_cast<const Number*>(bytes().data()), byteCount_ / sizeof(Number)};
  }
  std::string_view at(size_t position) const {
    return {bytes().data() + (isSplat() ? 0 : position * elementBytes_), elementBytes_};
  }
  /// Of integers. A signless one is read as signed, unless it has one bit. Of a wider one, these are the low 64 bits.
  int64_t integerAt(size_t position) const;
  /// The same, but an unsigned one that is too large for that gives the largest number, and not a negative one.
  int64_t indexAt(size_t position) const;
  /// Every element, as `integerAt` reads it.
  std::vector<int64_t> integers() const;
  /// The nearest double. Of a complex number, it is the real part.
  double numberAt(size_t position) const;
  /// As a scalar.
  Tensor element(size_t position) const;

  /// The same elements in the same order. `shape` has as many, unless this is a splat, which takes any shape.
  Tensor reshaped(Shape shape) const;
  /// As a vector.
  Tensor flattened() const { return reshaped(std::array{count()}); }
  /// The same shape with other elements: one, or every one.
  Tensor withElements(Type elementType, std::string bytes) const;
  /// The same bytes as elements of a type that is as large.
  Tensor retyped(Type elementType) const;

  // To change a tensor first gives it every element for itself, which costs nothing if it has them already.

  char* mutableBytes();
  template <typename Number>
  std::span<Number> mutableElements() {
    auto* first = reinterpret_cast<Number*>(mutableBytes());
    return {first, byteCount_ / sizeof(Number)};
  }
  /// `element` is the bytes of one, as `at` gives them.
  void set(size_t position, std::string_view element);

  /// `type` has its shape and element type.
  Attribute asConstant(Type type) const;

 private:
  static constexpr size_t kSmallBytes = 16;

  /// A scalar that holds no bytes yet.
  Tensor(Type elementType, const ElementLayout& layout)
      : elementType_(elementType), layout_(layout), elementBytes_(layout.elementBytes()) {}
  void hold(std::string_view bytes);
  void hold(std::string&& bytes);

  Type elementType_;
  ElementLayout layout_;
  size_t elementBytes_;
  size_t byteCount_ = 0;
  /// Null for a scalar.
  std::shared_ptr<const std::vector<int64_t>> shape_;
  /// Null if the bytes fit in `small_`.
  std::shared_ptr<std::string> large_;
  alignas(8) char small_[kSmallBytes] = {};
};

}  // namespace irpad
