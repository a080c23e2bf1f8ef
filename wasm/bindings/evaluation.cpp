#include "document/evaluation.h"

#include "bind.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(evaluation) {
  bindFunction("evaluate", &evaluate);
  bindFunction("listEntries", &listEntries);
}

}  // namespace irpad
