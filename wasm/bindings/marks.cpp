#include "bind.h"
#include "views/inspector/inspection.h"
#include "views/inspector/value_marks.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(marks) { bindFunction("markedConstantGrid", &markedConstantGrid); }

}  // namespace irpad
