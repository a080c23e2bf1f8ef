#pragma once

#include "builtin/numbers.h"
#include "builtin/shaped_types.h"

namespace irpad {

/// A constant of a shaped type. Every kind in this category has a `type()`. A dialect's own kinds are opaque: they hold
/// its bytes, and `Dialect::decodeElements` gives their values.
class ElementsAttr : public Attribute {
 public:
  static constexpr Category kCategory{"ElementsAttr"};
  static constexpr std::array kCategories{&kCategory};
  using Attribute::Attribute;

  static bool classof(Handle handle) { return handle.isIn(kCategory); }

  ShapedType shapedType() const { return type().dyn_cast_or_null<ShapedType>(); }
  /// An integer, float or string attribute, or an array of two for a complex number. Null if the index is out of
  /// bounds or the values cannot be known.
  Attribute valueAt(std::span<const int64_t> index) const;
  /// The same, by position in row-major order.
  Attribute valueAtFlat(int64_t position) const;
};

/// `dense<[1, 2]> : tensor<2xi32>`, of integers, floats or complex numbers. The bytes are little-endian, each number
/// padded to whole bytes. If all elements are equal, just one is kept.
class DenseElementsAttr : public Uniqued<DenseElementsAttr, ElementsAttr, ShapedType, std::string_view> {
 public:
  static constexpr std::string_view kName = "builtin.dense";
  using Uniqued::Uniqued;

  ShapedType type() const { return parameter<0>(); }
  std::string_view bytes() const { return parameter<1>(); }
  bool isSplat() const;
  // `position` counts numbers in row-major order, so a complex element takes two.
  WideInt integerAt(int64_t position) const;
  Float floatAt(int64_t position) const;

  static void canonicalize(Arena& scratch, ShapedType& type, std::string_view& bytes);
  static bool verify(EmitError emitError, ShapedType type, std::string_view bytes);
  void write(Printer& printer) const;
};

/// `dense<["a", "b"]> : tensor<2x!dialect.string>`. If all elements are equal, just one is kept.
class DenseStringElementsAttr
    : public Uniqued<DenseStringElementsAttr, ElementsAttr, ShapedType, std::span<const std::string_view>> {
 public:
  static constexpr std::string_view kName = "builtin.dense_string";
  using Uniqued::Uniqued;

  ShapedType type() const { return parameter<0>(); }
  std::span<const std::string_view> strings() const { return parameter<1>(); }
  bool isSplat() const { return strings().size() == 1; }

  static void canonicalize(Arena& scratch, ShapedType& type, std::span<const std::string_view>& strings);
  static bool verify(EmitError emitError, ShapedType type, std::span<const std::string_view> strings);
  void write(Printer& printer) const;
};

/// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: the listed elements, and zero everywhere else.
class SparseElementsAttr
    : public Uniqued<SparseElementsAttr, ElementsAttr, ShapedType, DenseElementsAttr, ElementsAttr> {
 public:
  static constexpr std::string_view kName = "builtin.sparse";
  using Uniqued::Uniqued;

  ShapedType type() const { return parameter<0>(); }
  DenseElementsAttr indices() const { return parameter<1>(); }
  ElementsAttr values() const { return parameter<2>(); }

  static bool verify(EmitError emitError, ShapedType type, DenseElementsAttr indices, ElementsAttr values);
  void write(Printer& printer) const;
};

/// Bytes from the `{-# dialect_resources: … #-}` section. That comes last in a file, so a blob is made, in the
/// context's arena, when it is first named, and filled in when the section is read.
struct ResourceBlob {
  std::string_view key;
  bool isDefined = false;
  uint32_t alignment = 0;
  std::string_view bytes;
};

/// `dense_resource<key> : tensor<2xi32>`
class DenseResourceElementsAttr
    : public Uniqued<DenseResourceElementsAttr, ElementsAttr, ShapedType, const ResourceBlob*> {
 public:
  static constexpr std::string_view kName = "builtin.dense_resource";
  using Uniqued::Uniqued;

  ShapedType type() const { return parameter<0>(); }
  const ResourceBlob& blob() const { return *parameter<1>(); }

  void write(Printer& printer) const;
};

}  // namespace irpad
