#pragma once

#include "builtin/numbers.h"
#include "builtin/shaped_types.h"

namespace irpad {

/// A constant of a shaped type. Every kind in this category has a `type()`. A dialect's own kinds are opaque: they hold
/// its bytes, and their `decode` gives their values.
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
  /// A builtin kind itself, else what its dialect decodes it to, which is null if it cannot. Take this once before
  /// asking for many values.
  ElementsAttr decoded() const;
};

/// How the elements of a dense constant lie in memory.
struct ElementLayout {
  explicit ElementLayout(Type elementType);

  /// False for the types whose elements are written as strings.
  bool isNumeric() const { return static_cast<bool>(numberType); }
  size_t numberBytes() const { return (width + 7) / 8; }
  size_t elementBytes() const { return numberBytes() * numbersPerElement(); }
  unsigned numbersPerElement() const { return isComplex ? 2 : 1; }
  /// In hexadecimal text, though not in memory, such elements are eight to a byte.
  bool isPackedInHex() const { return width == 1 && !isComplex; }

  /// The element type, or the type of a complex element's parts.
  Type numberType;
  /// Null unless the numbers are floats.
  const FloatFormat* format = nullptr;
  unsigned width = 0;
  bool isComplex = false;
};

/// The invariant that all constants but resources share: their type says how many elements there are.
bool verifyConstantType(EmitError emitError, ShapedType type);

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
  /// What stands inside `dense<…>`.
  void writeLiteral(Printer& printer, bool allowHex) const;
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
  /// What stands inside `dense<…>`.
  void writeLiteral(Printer& printer) const;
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
  /// The number of listed elements.
  int64_t entryCount() const { return indices().type().shape()[0]; }
  int64_t coordinate(int64_t entry, int64_t axis) const;
  /// The first entry that lists `index`.
  std::optional<int64_t> findEntry(std::span<const int64_t> index) const;

  static void canonicalize(Arena& scratch, ShapedType& type, DenseElementsAttr& indices, ElementsAttr& values);
  /// It reports a coordinate that is out of bounds as parameter `kFirstCoordinate` plus its place among the indices.
  static bool verify(EmitError emitError, ShapedType type, DenseElementsAttr indices, ElementsAttr values);
  static constexpr unsigned kFirstCoordinate = 3;
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// Bytes from the `{-# dialect_resources: … #-}` section. That comes last in a file, so a blob is made, in the
/// context's arena, when it is first named, and filled in when the section is read.
struct ResourceBlob {
  /// MLIR writes this key in place of any constant that it was asked to leave out.
  static constexpr std::string_view kElided = "__elided__";

  /// If so, two constants with this blob may have different values.
  bool isElided() const { return key == kElided && !isDefined; }

  std::string_view key;
  bool isDefined = false;
  uint32_t alignment = 0;
  std::string_view bytes;
  /// For a constant that was cut short, as `dense<[1, 2, ...]>`: what is left between its angle brackets.
  std::string_view remnant;
};

/// `dense_resource<key> : tensor<2xi32>`
class DenseResourceElementsAttr
    : public Uniqued<DenseResourceElementsAttr, ElementsAttr, ShapedType, const ResourceBlob*> {
 public:
  static constexpr std::string_view kName = "builtin.dense_resource";
  using Uniqued::Uniqued;

  ShapedType type() const { return parameter<0>(); }
  const ResourceBlob& blob() const { return *parameter<1>(); }
  /// Nothing unless the type settles it: producers differ in how they pack elements that are not whole bytes.
  std::optional<int64_t> bytesNeeded() const;

  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

}  // namespace irpad
