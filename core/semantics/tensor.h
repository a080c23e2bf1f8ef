#pragma once

#include <string>
#include <vector>

#include "builtin/elements.h"

namespace irpad {

/// A value that a program computes. A scalar is a tensor of rank 0, and a vector is one too.
///
/// Its numbers lie as in a dense constant, in row-major order. If all elements are equal, one may stand for all.
class Tensor {
 public:
  /// `bytes` hold one element, or every one. `elementType` is numeric, and no size is dynamic.
  Tensor(Type elementType, Shape shape, std::string bytes);
  /// Nothing unless `constant` is an integer, a float or dense numbers.
  static std::optional<Tensor> of(Attribute constant);
  /// A scalar of an integer type or of `index`. It keeps the bits that fit.
  static Tensor ofInteger(Type type, int64_t value);

  Type elementType() const { return elementType_; }
  const ElementLayout& layout() const { return layout_; }
  Shape shape() const { return shape_; }
  bool isSplat() const { return bytes_.size() == layout_.elementBytes(); }
  /// How many elements it keeps.
  size_t storedCount() const { return bytes_.size() / layout_.elementBytes(); }
  std::string_view at(size_t position) const;
  /// Of integers. A signless one is read as signed, unless it has one bit. Of a wider one, these are the low 64 bits.
  int64_t integerAt(size_t position) const;

  /// `type` has its shape and element type.
  Attribute asConstant(Type type) const;

 private:
  Type elementType_;
  ElementLayout layout_;
  std::vector<int64_t> shape_;
  std::string bytes_;
};

}  // namespace irpad
