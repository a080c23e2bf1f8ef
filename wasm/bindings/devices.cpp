#include "views/devices/devices.h"

#include "bind.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(devices) {
  bindFunction("deviceSummary", &deviceSummary);
  bindFunction("deviceStripes", &deviceStripes);
}

}  // namespace irpad
