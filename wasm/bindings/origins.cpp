#include "bind.h"
#include "views/origins/origin_queries.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(origins) {
  bindFunction("callStackAt", &callStackAt);
  bindFunction("tallyLines", &tallyLines);
  bindFunction("opsFromLine", &opsFromLine);
}

}  // namespace irpad
