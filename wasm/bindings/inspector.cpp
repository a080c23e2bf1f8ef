#include "bind.h"
#include "document/attribute_edits.h"
#include "document/inspection.h"

namespace irpad {
namespace {

void bindEdits() {
  bindFunction("setAttribute", &setAttribute);
  bindFunction("removeAttribute", &removeAttribute);
  bindFunction("setNodeField", &setNodeField);
}

}  // namespace

EMSCRIPTEN_BINDINGS(inspector) {
  bindEdits();
  bindFunction("inspect", &inspect);
}

}  // namespace irpad
