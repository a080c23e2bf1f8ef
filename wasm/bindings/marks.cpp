#include "bind.h"
#include "document/inspection.h"
#include "document/value_marks.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(marks) { bindFunction("markedConstantGrid", &markedConstantGrid); }

}  // namespace irpad
