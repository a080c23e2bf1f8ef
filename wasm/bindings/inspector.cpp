#include "bind.h"
#include "ide/edits/attribute_edits.h"
#include "views/inspector/inspection.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(inspector) {
  bindFunction("setAttribute", &setAttribute);
  bindFunction("removeAttribute", &removeAttribute);
  bindFunction("setNodeField", &setNodeField);
  bindFunction("inspect", &inspect);
}

}  // namespace irpad
