#include "bind.h"
#include "ide/edits/attribute_edits.h"
#include "views/inspector/inspection.h"
#include "views/pictures/op_picture.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(inspector) {
  bindFunction("setAttribute", &setAttribute);
  bindFunction("removeAttribute", &removeAttribute);
  bindFunction("setNodeField", &setNodeField);
  bindFunction("inspect", &inspect);
  bindFunction("opPicture", &opPicture);
}

}  // namespace irpad
