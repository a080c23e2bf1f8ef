#include "bind.h"
#include "views/attributes/attribute_tables.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(attributes) {
  bindFunction("attributeDetails", &attributeDetails);
  bindFunction("parseAttribute", &parseAttributeText);
  bindFunction("parseType", &parseTypeText);
  bindFunction("uniquingTable", &uniquingTable);
  bindFunction("attributeUses", &attributeUses);
  bindFunction("opTable", &opTable);
}

}  // namespace irpad
