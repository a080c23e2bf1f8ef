#include "ir/core_types.h"

#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad {

bool IntegerType::verify(EmitError emitError, unsigned width, Signedness) {
  if (width <= kMaxWidth) return true;
  return emitError("integer-width"_code) << "an integer type has at most " << kMaxWidth << " bits";
}

void IntegerType::write(Printer& printer) const {
  if (!isSignless()) printer << (isSigned() ? 's' : 'u');
  printer << 'i' << width();
}

void IntegerType::describe(Describer& describer) const {
  describer.fact("width", counted(width(), "bit"));
  if (isSignless()) {
    describer.fact("sign", "signless: each op decides how to read the bits");
  } else {
    describer.fact("sign", isSigned() ? "signed" : "unsigned");
  }
}

void IndexType::write(Printer& printer) { printer << "index"; }

FloatType FloatType::named(Context& context, std::string_view keyword) {
  const FloatFormat* format = FloatFormat::named(keyword);
  return format ? get(context, format) : FloatType();
}

void FloatType::write(Printer& printer) const { printer << format().name; }

void FloatType::describe(Describer& describer) const {
  describer.fact("width", counted(width(), "bit"));
  describer.fact("exponent", concat(counted(format().exponentBits, "bit"), ", bias ", format().bias));
  describer.fact("mantissa", counted(format().mantissaBits, "bit"));
  describer.fact("largest", concat(Float::largest(format())));
  describer.fact("smallest above zero", concat(Float::smallestPositive(format())));
}

void NoneType::write(Printer& printer) { printer << "none"; }

void FunctionType::write(Printer& printer) const {
  printer << '(';
  printer.printList(inputs());
  printer << ") -> ";
  printer.printResultTypes(results());
}

void FunctionType::describe(Describer& describer) const {
  for (size_t i = 0; i < inputs().size(); ++i) describer.part(concat("input ", i), inputs()[i]);
  for (size_t i = 0; i < results().size(); ++i) describer.part(concat("result ", i), results()[i]);
}

void PoisonType::write(Printer& printer) const { printer << text(); }

bool isSignlessInteger(Type type) {
  const auto integer = type.dyn_cast_or_null<IntegerType>();
  return integer && integer.isSignless();
}

bool isSignlessInteger(Type type, unsigned width) { return isSignlessInteger(type) && scalarWidth(type) == width; }

unsigned scalarWidth(Type type) {
  if (const auto integer = type.dyn_cast_or_null<IntegerType>()) return integer.width();
  if (const auto floating = type.dyn_cast_or_null<FloatType>()) return floating.width();
  return type.isa<IndexType>() ? IndexType::kStorageWidth : 0;
}

}  // namespace irpad
