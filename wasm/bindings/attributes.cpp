#include "bind.h"
#include "views/attributes/attribute_tables.h"

namespace irpad {
namespace {

void bindDetails() {
  bindFunction("attributeDetails", &attributeDetails);
  bindFunction("parseAttribute", &parseAttributeText);
  bindFunction("parseType", &parseTypeText);
}

void bindTables() {
  bindFunction("uniquingTable", &uniquingTable);
  bindFunction("attributeUses", &attributeUses);
  bindFunction("opTable", &opTable);
}

}  // namespace

EMSCRIPTEN_BINDINGS(attributes) {
  bindDetails();
  bindTables();
}

}  // namespace irpad
