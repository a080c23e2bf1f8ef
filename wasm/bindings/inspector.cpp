#include "bind.h"
#include "ide/edits/attribute_edits.h"
#include "views/inspector/inspection.h"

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
