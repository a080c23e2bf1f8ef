#pragma once

#include "builtin/types.h"

namespace irpad {

/// The size of a dimension that is written `?`.
inline constexpr int64_t kDynamic = -1;

using Shape = std::span<const int64_t>;

/// Dialect types that may be elements of a vector, or of a memref, put themselves in these.
inline constexpr Category kVectorElementType{"VectorElementType"};
inline constexpr Category kMemRefElementType{"MemRefElementType"};

/// A vector, tensor or memref. A dialect may add a kind, whose one nested type is the builtin one that it is like.
class ShapedType : public Type {
 public:
  static constexpr Category kCategory{"ShapedType"};
  static constexpr std::array kCategories{&kCategory};
  using Type::Type;

  static bool classof(Handle handle) { return handle.isIn(kCategory); }

  Type elementType() const;
  bool hasRank() const;
  /// Empty if it has no rank.
  Shape shape() const;
  int64_t rank() const { return static_cast<int64_t>(shape().size()); }
  bool hasStaticShape() const;
  /// Nothing unless the shape is static and the count fits.
  std::optional<int64_t> elementCount() const;
  /// Null if this kind cannot hold such elements.
  ShapedType withElementType(Type elementType) const;

  void describeShape(Describer& describer) const;
};

/// The element type of a shaped type, else the type itself.
Type elementTypeOrSelf(Type type);
/// True if the two could be one shape at run time. Types that have no shape are compatible with each other only.
bool haveCompatibleShapes(Type a, Type b);
bool haveCompatibleShapes(Shape a, Shape b);

/// `vector<4x[8]xf32>`. The last parameter has 1 for each scalable dimension; left empty, it means none.
class VectorType : public Uniqued<VectorType, ShapedType, Shape, Type, std::span<const uint8_t>> {
 public:
  static constexpr std::string_view kName = "builtin.vector";
  using Uniqued::Uniqued;

  Shape shape() const { return parameter<0>(); }
  Type elementType() const { return parameter<1>(); }
  std::span<const uint8_t> scalableDimensions() const { return parameter<2>(); }
  bool isScalable() const;

  static void canonicalize(Arena& scratch, Shape& shape, Type& elementType, std::span<const uint8_t>& scalable);
  static bool verify(EmitError emitError, Shape shape, Type elementType, std::span<const uint8_t> scalable);
  void write(Printer& printer) const;
  void describe(Describer& describer) const { describeShape(describer); }
};

class TensorType : public ShapedType {
 public:
  static constexpr Category kCategory{"TensorType"};
  static constexpr std::array kCategories{&kCategory, &ShapedType::kCategory};
  using ShapedType::ShapedType;

  static bool classof(Handle handle) { return handle.isIn(kCategory); }
};

/// `tensor<2x?xf32, encoding>`
class RankedTensorType : public Uniqued<RankedTensorType, TensorType, Shape, Type, Attribute> {
 public:
  static constexpr std::string_view kName = "builtin.tensor";
  using Uniqued::get;
  using Uniqued::Uniqued;

  static RankedTensorType get(Context& context, Shape shape, Type elementType) {
    return get(context, shape, elementType, Attribute());
  }

  Shape shape() const { return parameter<0>(); }
  Type elementType() const { return parameter<1>(); }
  /// May be null.
  Attribute encoding() const { return parameter<2>(); }

  static bool verify(EmitError emitError, Shape shape, Type elementType, Attribute encoding);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `tensor<*xf32>`
class UnrankedTensorType : public Uniqued<UnrankedTensorType, TensorType, Type> {
 public:
  static constexpr std::string_view kName = "builtin.unranked_tensor";
  using Uniqued::Uniqued;

  Type elementType() const { return parameter<0>(); }

  static bool verify(EmitError emitError, Type elementType);
  void write(Printer& printer) const;
  void describe(Describer& describer) const { describeShape(describer); }
};

class BaseMemRefType : public ShapedType {
 public:
  static constexpr Category kCategory{"BaseMemRefType"};
  static constexpr std::array kCategories{&kCategory, &ShapedType::kCategory};
  using ShapedType::ShapedType;

  static bool classof(Handle handle) { return handle.isIn(kCategory); }
};

/// `memref<2x?xf32, layout, memory-space>`
class MemRefType : public Uniqued<MemRefType, BaseMemRefType, Shape, Type, Attribute, Attribute> {
 public:
  static constexpr std::string_view kName = "builtin.memref";
  using Uniqued::Uniqued;

  Shape shape() const { return parameter<0>(); }
  Type elementType() const { return parameter<1>(); }
  /// An affine map or a strided layout. Null for the identity.
  Attribute layout() const { return parameter<2>(); }
  /// Null for the default space.
  Attribute memorySpace() const { return parameter<3>(); }

  static void canonicalize(Arena& scratch, Shape& shape, Type& elementType, Attribute& layout, Attribute& memorySpace);
  static bool verify(EmitError emitError, Shape shape, Type elementType, Attribute layout, Attribute memorySpace);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `memref<*xf32, memory-space>`
class UnrankedMemRefType : public Uniqued<UnrankedMemRefType, BaseMemRefType, Type, Attribute> {
 public:
  static constexpr std::string_view kName = "builtin.unranked_memref";
  using Uniqued::Uniqued;

  Type elementType() const { return parameter<0>(); }
  Attribute memorySpace() const { return parameter<1>(); }

  static void canonicalize(Arena& scratch, Type& elementType, Attribute& memorySpace);
  static bool verify(EmitError emitError, Type elementType, Attribute memorySpace);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

}  // namespace irpad
