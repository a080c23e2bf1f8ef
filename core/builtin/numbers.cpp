#include "builtin/numbers.h"

#include "ir/printer.h"
#include "support/limits.h"

namespace irpad {
namespace {

/// The value as `type` reads its bits, if it can be written for that type at all.
WideInt asReadBy(Type type, const WideInt& value) {
  if (!type.isa<IntegerType, IndexType>() || !fitsIntegerType(value, type)) return value;
  return value.wrapped(scalarWidth(type), readsAsSigned(type));
}

std::string encodeInteger(const WideInt& value) {
  std::string bytes;
  value.appendBytes(bytes, (value.magnitudeBits() / 8 + 1) * 8);
  return bytes;
}

WideInt decodeInteger(std::string_view bytes) { return WideInt::fromBytes(bytes, bytes.size() * 8, /*isSigned=*/true); }

}  // namespace

bool readsAsSigned(Type type) {
  const auto integer = type.dyn_cast<IntegerType>();
  return !integer || integer.isSigned() || (integer.isSignless() && integer.width() != 1);
}

bool fitsIntegerType(const WideInt& value, Type type) {
  return value.fits(scalarWidth(type), isSignlessInteger(type) ? value.isNegative() : readsAsSigned(type));
}

std::string describeIntegerRange(Type type) {
  const unsigned width = scalarWidth(type);
  if (width == 0) return concat(type, " holds only 0");
  const bool isSigned = readsAsSigned(type);
  const unsigned bits = isSigned ? width - 1 : width;
  if (width > 64) return concat(type, " holds ", isSigned ? concat("-2^", bits) : "0", " to 2^", bits, " - 1");
  const uint64_t largest = bits == 0 ? 0 : UINT64_MAX >> (64 - bits);
  return concat(type, " holds ", isSigned ? concat('-', largest + 1) : "0", " to ", largest);
}

IntegerAttr IntegerAttr::get(Context& context, Type type, const WideInt& value) {
  return Uniqued::get(context, type, encodeInteger(asReadBy(type, value)));
}

IntegerAttr IntegerAttr::getChecked(EmitError emitError, Context& context, Type type, const WideInt& value) {
  return Uniqued::getChecked(emitError, context, type, encodeInteger(asReadBy(type, value)));
}

WideInt IntegerAttr::value() const { return decodeInteger(parameter<1>()); }

int64_t IntegerAttr::toInt64() const {
  const std::string_view bytes = parameter<1>();
  uint64_t low = static_cast<int8_t>(bytes.back()) < 0 ? UINT64_MAX : 0;
  for (size_t i = std::min(bytes.size(), sizeof low); i-- > 0;) low = low << 8 | static_cast<uint8_t>(bytes[i]);
  return static_cast<int64_t>(low);
}

bool IntegerAttr::verify(EmitError emitError, Type type, std::string_view bytes) {
  if (!type.isa<IntegerType, IndexType>()) {
    return emitError("literal-type-mismatch"_code, 0) << "an integer needs an integer or index type, found " << type;
  }
  const WideInt value = decodeInteger(bytes);
  if (value.magnitudeBits() > kMaxIntegerBits) {
    return emitError("limit-integer-size"_code, 1)
           << "the integer has " << value.magnitudeBits() << " bits, and the limit is " << kMaxIntegerBits;
  }
  if (!value.fits(scalarWidth(type), readsAsSigned(type))) {
    return emitError("integer-out-of-range"_code, 1)
           << irpad::abbreviated(concat(value), 40) << " is out of range: " << describeIntegerRange(type);
  }
  return true;
}

TypeSuffix IntegerAttr::typeSuffix() const {
  if (isSignlessInteger(type(), 1)) return TypeSuffix::Never;
  return isSignlessInteger(type(), 64) ? TypeSuffix::OutsideArrays : TypeSuffix::Always;
}

void IntegerAttr::write(Printer& printer) const {
  if (const auto boolean = dyn_cast<BoolAttr>()) {
    printer << boolean.value();
  } else {
    printer << value();
  }
}

BoolAttr BoolAttr::get(Context& context, bool value) {
  return IntegerAttr::get(context, IntegerType::get(context, 1), value ? 1 : 0).cast<BoolAttr>();
}

bool BoolAttr::classof(Handle handle) {
  return handle.isa<IntegerAttr>() && isSignlessInteger(handle.cast<IntegerAttr>().type(), 1);
}

bool BoolAttr::value() const { return cast<IntegerAttr>().toInt64() != 0; }

FloatAttr FloatAttr::get(Context& context, Type type, Float value) {
  return Uniqued::get(context, type, &value.format(), static_cast<uint64_t>(value.bits() >> 64),
                      static_cast<uint64_t>(value.bits()));
}

FloatAttr FloatAttr::getChecked(EmitError emitError, Context& context, Type type, Float value) {
  return Uniqued::getChecked(emitError, context, type, &value.format(), static_cast<uint64_t>(value.bits() >> 64),
                             static_cast<uint64_t>(value.bits()));
}

bool FloatAttr::verify(EmitError emitError, Type type, const FloatFormat* format, uint64_t high, uint64_t low) {
  const auto floatType = type.dyn_cast_or_null<FloatType>();
  if (!floatType) return emitError("literal-type-mismatch"_code, 0) << "a float needs a float type, found " << type;
  if (&floatType.format() != format) {
    return emitError("literal-type-mismatch"_code, 1)
           << "the value is in the format " << inQuotes(format->name) << ", but the type is " << type;
  }
  const int bits = bitLength((Float::Bits{high} << 64) | low);
  if (bits > static_cast<int>(format->width)) {
    return emitError("float-bit-pattern"_code, 1)
           << "the pattern has " << bits << " bits, but " << type << " has " << format->width;
  }
  return true;
}

TypeSuffix FloatAttr::typeSuffix() const {
  // Without their type, bits would read back as an integer.
  const bool isImplied = &value().format() == &FloatFormat::f64() && !value().printsAsBits();
  return isImplied ? TypeSuffix::OutsideArrays : TypeSuffix::Always;
}

void FloatAttr::write(Printer& printer) const { printer << value(); }

}  // namespace irpad
