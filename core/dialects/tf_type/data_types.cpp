#include "dialects/tf_type/data_types.h"

#include <bit>

#include "builtin/types.h"
#include "dialects/tf_type/types.h"

namespace irpad::tf_type {
namespace {

constexpr DataType kDataTypes[] = {
    {"float", "f32", "f32ref"},
    {"double", "f64", "f64ref"},
    {"half", "f16", "halfref"},
    {"bfloat16", "bf16", "bfloat16ref"},
    {"float8_e5m2", "f8E5M2", "float8e5m2ref"},
    {"float8_e4m3fn", "f8E4M3FN", "float8e4m3fnref"},
    {"float8_e4m3fnuz", "f8E4M3FNUZ", "float8e4m3fnuzref"},
    {"float8_e4m3b11fnuz", "f8E4M3B11FNUZ", "float8e4m3b11fnuzref"},
    {"float8_e5m2fnuz", "f8E5M2FNUZ", "float8e5m2fnuzref"},
    {"int4", "si4", "int4ref"},
    {"int8", "i8", "int8ref"},
    {"int16", "i16", "int16ref"},
    {"int32", "i32", "int32ref"},
    {"int64", "i64", "int64ref"},
    {"uint4", "ui4", "uint4ref"},
    {"uint8", "ui8", "uint8ref"},
    {"uint16", "ui16", "uint16ref"},
    {"uint32", "ui32", "uint32ref"},
    {"uint64", "ui64", "uint64ref"},
    {"bool", "i1", "boolref"},
    {"complex64", "complex<f32>", "complex64ref"},
    {"complex128", "complex<f64>", "complex128ref"},
    {"qint8", "!tf_type.qint8", "qint8ref"},
    {"qint16", "!tf_type.qint16", "qint16ref"},
    {"qint32", "!tf_type.qint32", "qint32ref"},
    {"quint8", "!tf_type.quint8", "quint8ref"},
    {"quint16", "!tf_type.quint16", "quint16ref"},
    {"string", "!tf_type.string", "stringref"},
    {"resource", "!tf_type.resource", "resourceref"},
    {"variant", "!tf_type.variant", "variantref"},
};

constexpr const DataType* find(std::string_view DataType::* field, std::string_view text) {
  for (const DataType& type : kDataTypes) {
    if (type.*field == text) return &type;
  }
  return nullptr;
}

consteval const DataType* known(std::string_view name) { return find(&DataType::name, name); }

const DataType* ofInteger(IntegerType type) {
  const unsigned width = type.width();
  if (width == 1 && type.isSignless()) return known("bool");
  // Of the signed integers, only the narrowest is written with its sign.
  if (!type.isUnsigned() && type.isSigned() != (width == 4)) return nullptr;
  if (width < 4 || width > 64 || !std::has_single_bit(width)) return nullptr;
  // Each of the two runs is listed by doubling width.
  return (type.isUnsigned() ? known("uint4") : known("int4")) + std::countr_zero(width / 4);
}

}  // namespace

std::span<const DataType> DataType::all() { return kDataTypes; }

const DataType* DataType::named(std::string_view name) { return find(&DataType::name, name); }

const DataType* DataType::of(Type elementType) {
  if (const auto type = elementType.dyn_cast<FloatType>()) return find(&DataType::spelling, type.format().name);
  if (const auto type = elementType.dyn_cast<IntegerType>()) return ofInteger(type);
  if (elementType.isa<ResourceType>()) return known("resource");
  if (elementType.isa<VariantType>()) return known("variant");
  if (elementType.isa<StringType>()) return known("string");
  if (const auto type = elementType.dyn_cast<QuantizedType>()) return &type.dataType();
  if (const auto type = elementType.dyn_cast<ReferenceType>()) return &type.dataType();
  if (const auto type = elementType.dyn_cast<ComplexType>()) {
    const DataType* part = of(type.elementType());
    if (part == known("float")) return known("complex64");
    if (part == known("double")) return known("complex128");
  }
  return nullptr;
}

}  // namespace irpad::tf_type
