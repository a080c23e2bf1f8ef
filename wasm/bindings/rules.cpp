#include "lessons/rules.h"

#include "bind.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(rules) { bindFunction("checkRule", &checkRule); }

}  // namespace irpad
