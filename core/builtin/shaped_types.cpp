#include "builtin/shaped_types.h"

#include "builtin/affine.h"
#include "builtin/attributes.h"
#include "builtin/numbers.h"
#include "ir/core_attributes.h"
#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad {
namespace {

bool isBuiltin(Handle handle) { return handle.descriptor().dialectName() == "builtin"; }

ShapedType builtinFormOf(ShapedType type) {
  ShapedType form;
  type.forEachChild([&](Handle child) { form = child.cast<ShapedType>(); });
  return form;
}

bool verifySizes(EmitError emitError, Shape shape) {
  for (const int64_t size : shape) {
    if (size < kDynamic) {
      return emitError("dimension-size"_code, 0) << "a dimension must be '?' or at least 0, but is " << size;
    }
  }
  return true;
}

bool verifyTensorElement(EmitError emitError, Type type, unsigned parameter) {
  if (type.isa<IntegerType, FloatType, IndexType, ComplexType, VectorType, OpaqueType>() || !isBuiltin(type))
    return true;
  return emitError("element-type"_code, parameter)
         << "a tensor holds numbers, vectors or a dialect's types, but not " << type;
}

bool verifyMemRefElement(EmitError emitError, Type type, unsigned parameter) {
  if (type.isa<IntegerType, FloatType, IndexType, ComplexType, VectorType, BaseMemRefType, OpaqueType>() ||
      type.isIn(kMemRefElementType)) {
    return true;
  }
  return emitError("element-type"_code, parameter) << "a memref holds numbers, vectors or memrefs, but not " << type;
}

void dropDefaultMemorySpace(Attribute& memorySpace) {
  const auto number = memorySpace.dyn_cast_or_null<IntegerAttr>();
  if (number && number.value().isZero()) memorySpace = {};
}

bool verifyMemorySpace(EmitError emitError, Attribute space, unsigned parameter) {
  if (!space || space.isa<IntegerAttr, StringAttr, DictionaryAttr, OpaqueAttr>() || !isBuiltin(space)) return true;
  return emitError("memref-memory-space"_code, parameter)
         << "a memory space must be an integer, a string, a dictionary or an attribute of a known dialect, but is "
         << space;
}

bool verifyLayout(EmitError emitError, Attribute layout, size_t rank) {
  if (!layout || layout.isa<OpaqueAttr>()) return true;
  const auto map = layout.dyn_cast<AffineMapAttr>();
  const auto strided = layout.dyn_cast<StridedLayoutAttr>();
  if (!map && !strided) {
    return emitError("memref-layout"_code, 2) << "a layout must be an affine map or strided, but is " << layout;
  }
  const size_t layoutRank = map ? map.dimensionCount() : strided.strides().size();
  if (layoutRank == rank) return true;
  return emitError("memref-layout"_code, 2) << "the layout has " << counted(layoutRank, map ? "dimension" : "stride")
                                            << ", but the memref has rank " << rank;
}

void printShapeAndElement(Printer& printer, Shape shape, Type elementType) {
  printer.printDimensions(shape);
  if (!shape.empty()) printer << 'x';
  printer << elementType;
}

void printOptionalParameter(Printer& printer, Attribute attribute) {
  if (!attribute) return;
  printer << ", ";
  printer.print(attribute, Printer::Position::InArray);
}

}  // namespace

Type ShapedType::elementType() const {
  if (const auto tensor = dyn_cast<RankedTensorType>()) return tensor.elementType();
  if (const auto tensor = dyn_cast<UnrankedTensorType>()) return tensor.elementType();
  if (const auto vector = dyn_cast<VectorType>()) return vector.elementType();
  if (const auto memref = dyn_cast<MemRefType>()) return memref.elementType();
  if (const auto memref = dyn_cast<UnrankedMemRefType>()) return memref.elementType();
  return builtinFormOf(*this).elementType();
}

bool ShapedType::hasRank() const { return !isa<UnrankedTensorType, UnrankedMemRefType>(); }

Shape ShapedType::shape() const {
  if (const auto tensor = dyn_cast<RankedTensorType>()) return tensor.shape();
  if (const auto vector = dyn_cast<VectorType>()) return vector.shape();
  if (const auto memref = dyn_cast<MemRefType>()) return memref.shape();
  return hasRank() ? builtinFormOf(*this).shape() : Shape();
}

bool ShapedType::hasStaticShape() const {
  const Shape sizes = shape();
  return hasRank() && std::find(sizes.begin(), sizes.end(), kDynamic) == sizes.end();
}

std::optional<int64_t> ShapedType::elementCount() const {
  if (!hasStaticShape()) return std::nullopt;
  const Shape sizes = shape();
  if (std::find(sizes.begin(), sizes.end(), 0) != sizes.end()) return 0;
  int64_t count = 1;
  for (const int64_t size : sizes) {
    if (__builtin_mul_overflow(count, size, &count)) return std::nullopt;
  }
  return count;
}

ShapedType ShapedType::withElementType(Type elementType) const {
  const Type old = this->elementType();
  const auto swap = [&](const Storage& child) { return &child == old.storage() ? elementType.storage() : &child; };
  return ShapedType(descriptor().mapChildren(*storage(), context(), swap));
}

void ShapedType::describeShape(Describer& describer) const {
  describer.fact("rank", hasRank() ? concat(rank()) : "unknown");
  if (hasRank()) describer.shape(shape());
  if (const auto count = elementCount()) describer.fact("elements", concat(*count));
  describer.part("element type", elementType());
}

Type elementTypeOrSelf(Type type) { return type.isa<ShapedType>() ? type.cast<ShapedType>().elementType() : type; }

bool haveCompatibleShapes(Shape a, Shape b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](int64_t x, int64_t y) { return x == y || x == kDynamic || y == kDynamic; });
}

bool haveCompatibleShapes(Type a, Type b) {
  const auto first = a.dyn_cast<ShapedType>();
  const auto second = b.dyn_cast<ShapedType>();
  if (!first || !second) return !first && !second;
  return !first.hasRank() || !second.hasRank() || haveCompatibleShapes(first.shape(), second.shape());
}

bool VectorType::isScalable() const {
  const auto flags = scalableDimensions();
  return std::any_of(flags.begin(), flags.end(), [](uint8_t flag) { return flag != 0; });
}

void VectorType::canonicalize(Arena& scratch, Shape& shape, Type&, std::span<const uint8_t>& scalable) {
  if (scalable.empty()) scalable = scratch.makeArray<uint8_t>(shape.size());
}

bool VectorType::verify(EmitError emitError, Shape shape, Type elementType, std::span<const uint8_t> scalable) {
  bool isValid = true;
  if (const auto bad = std::find_if(shape.begin(), shape.end(), [](int64_t size) { return size <= 0; });
      bad != shape.end()) {
    isValid = emitError("vector-size"_code, 0) << "a vector's sizes must be known and at least 1, but one is "
                                               << (*bad == kDynamic ? "'?'" : concat(*bad));
  } else if (scalable.size() != shape.size()) {
    isValid = emitError("vector-size"_code, 2) << "the vector has " << counted(shape.size(), "dimension") << ", but "
                                               << counted(scalable.size(), "scalable flag");
  }
  if (!elementType.isa<IntegerType, FloatType, IndexType, OpaqueType>() && !elementType.isIn(kVectorElementType)) {
    isValid = emitError("element-type"_code, 1)
              << "a vector holds integers, indices or floats, but not " << elementType;
  }
  return isValid;
}

void VectorType::write(Printer& printer) const {
  printer << "vector<";
  for (size_t i = 0; i < shape().size() && !printer.isFull(); ++i) {
    if (scalableDimensions()[i] != 0) {
      printer << '[' << shape()[i] << "]x";
    } else {
      printer << shape()[i] << 'x';
    }
  }
  printer << elementType() << '>';
}

bool RankedTensorType::verify(EmitError emitError, Shape shape, Type elementType, Attribute) {
  const bool hasValidSizes = verifySizes(emitError, shape);
  return verifyTensorElement(emitError, elementType, 1) && hasValidSizes;
}

void RankedTensorType::write(Printer& printer) const {
  printer << "tensor<";
  printShapeAndElement(printer, shape(), elementType());
  if (encoding()) printer << ", " << encoding();
  printer << '>';
}

void RankedTensorType::describe(Describer& describer) const {
  describeShape(describer);
  describer.part("encoding", encoding());
}

bool UnrankedTensorType::verify(EmitError emitError, Type elementType) {
  return verifyTensorElement(emitError, elementType, 0);
}

void UnrankedTensorType::write(Printer& printer) const { printer << "tensor<*x" << elementType() << '>'; }

void MemRefType::canonicalize(Arena&, Shape& shape, Type&, Attribute& layout, Attribute& memorySpace) {
  const auto map = layout.dyn_cast_or_null<AffineMapAttr>();
  if (map && map.isIdentity() && map.dimensionCount() == shape.size()) layout = {};
  dropDefaultMemorySpace(memorySpace);
}

bool MemRefType::verify(EmitError emitError, Shape shape, Type elementType, Attribute layout, Attribute memorySpace) {
  bool isValid = verifySizes(emitError, shape);
  isValid &= verifyMemRefElement(emitError, elementType, 1);
  isValid &= verifyLayout(emitError, layout, shape.size());
  isValid &= verifyMemorySpace(emitError, memorySpace, 3);
  return isValid;
}

void MemRefType::write(Printer& printer) const {
  printer << "memref<";
  printShapeAndElement(printer, shape(), elementType());
  printOptionalParameter(printer, layout());
  printOptionalParameter(printer, memorySpace());
  printer << '>';
}

void MemRefType::describe(Describer& describer) const {
  describeShape(describer);
  describer.part("layout", layout());
  describer.part("memory space", memorySpace());
}

void UnrankedMemRefType::canonicalize(Arena&, Type&, Attribute& memorySpace) { dropDefaultMemorySpace(memorySpace); }

bool UnrankedMemRefType::verify(EmitError emitError, Type elementType, Attribute memorySpace) {
  const bool hasValidElement = verifyMemRefElement(emitError, elementType, 0);
  return verifyMemorySpace(emitError, memorySpace, 1) && hasValidElement;
}

void UnrankedMemRefType::write(Printer& printer) const {
  printer << "memref<*x" << elementType();
  printOptionalParameter(printer, memorySpace());
  printer << '>';
}

void UnrankedMemRefType::describe(Describer& describer) const {
  describeShape(describer);
  describer.part("memory space", memorySpace());
}

}  // namespace irpad
