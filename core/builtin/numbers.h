#pragma once

#include "ir/core_types.h"
#include "support/wide_int.h"

namespace irpad {

/// `42 : i32`, and `true` and `false`, which are of type `i1`. The value is kept as the type reads its bits: signed,
/// unless the type is unsigned or `i1`.
class IntegerAttr : public Uniqued<IntegerAttr, Attribute, Type, std::string_view> {
 public:
  static constexpr std::string_view kName = "builtin.integer";
  using Uniqued::Uniqued;

  static IntegerAttr get(Context& context, Type type, const WideInt& value);
  /// A signless type takes a value that fits it as signed or as unsigned.
  static IntegerAttr getChecked(EmitError emitError, Context& context, Type type, const WideInt& value);

  Type type() const { return parameter<0>(); }
  WideInt value() const;
  /// The low 64 bits.
  int64_t toInt64() const;

  /// `bytes` are the value in two's complement, little-endian, and as few as its magnitude and a sign need.
  static bool verify(EmitError emitError, Type type, std::string_view bytes);
  TypeSuffix typeSuffix() const;
  void write(Printer& printer) const;
};

/// True if an integer or index type reads its highest bit as a sign.
bool readsAsSigned(Type type);
/// True if `value` can be written for an integer or index type. A signless one takes the signed and the unsigned range.
bool fitsIntegerType(const WideInt& value, Type type);
/// "'i8' holds -128 to 127", for messages.
std::string describeIntegerRange(Type type);

/// An integer attribute of type `i1`.
class BoolAttr : public Attribute {
 public:
  using Attribute::Attribute;

  static BoolAttr get(Context& context, bool value);
  static bool classof(Handle handle);

  bool value() const;
};

/// `1.5 : f32`. The parameters are the type, the format, and the high and low halves of the bits.
class FloatAttr : public Uniqued<FloatAttr, Attribute, Type, const FloatFormat*, uint64_t, uint64_t> {
 public:
  static constexpr std::string_view kName = "builtin.float";
  using Uniqued::Uniqued;

  static FloatAttr get(Context& context, Type type, Float value);
  /// Refuses a value whose format is not the type's.
  static FloatAttr getChecked(EmitError emitError, Context& context, Type type, Float value);

  Type type() const { return parameter<0>(); }
  Float value() const { return {*parameter<1>(), (Float::Bits{parameter<2>()} << 64) | parameter<3>()}; }

  static bool verify(EmitError emitError, Type type, const FloatFormat* format, uint64_t high, uint64_t low);
  TypeSuffix typeSuffix() const;
  void write(Printer& printer) const;
};

}  // namespace irpad
