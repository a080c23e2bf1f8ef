#include "builtin/types.h"

#include "ir/describer.h"
#include "ir/printer.h"

namespace irpad {

bool ComplexType::verify(EmitError emitError, Type elementType) {
  if (elementType.isa<IntegerType, FloatType>()) return true;
  return emitError("element-type"_code, 0)
         << "the parts of a complex number must be integers or floats, but are " << elementType;
}

void ComplexType::write(Printer& printer) const { printer << "complex<" << elementType() << '>'; }

void TupleType::write(Printer& printer) const {
  printer << "tuple<";
  printer.printList(types());
  printer << '>';
}

bool verifyDialectName(EmitError emitError, std::string_view name) {
  if (isBareIdentifier(name) && name.find('.') == std::string_view::npos) return true;
  return emitError("dialect-name"_code, 0)
         << inQuotes(name)
         << " cannot name a dialect: it must be letters, digits, '_' and '$', and start with a letter";
}

bool OpaqueType::verify(EmitError emitError, std::string_view dialectName, std::string_view) {
  return verifyDialectName(emitError, dialectName);
}

void OpaqueType::write(Printer& printer) const { printer.printDialectSymbol('!', dialectName(), body()); }

void OpaqueType::describe(Describer& describer) const {
  describer.fact("belongs to", dialectName());
  describer.fact("checked", "no: it is kept as written");
}

}  // namespace irpad
