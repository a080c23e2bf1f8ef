#include "views/devices/device_survey.h"

#include "bind.h"
#include "views/devices/device_moves.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(device_survey) {
  bindFunction("surveyDevices", &surveyDevices);
  bindFunction("opsOnDevice", &opsOnDevice);
  bindFunction("transferDetail", &transferDetail);
  bindFunction("deviceReason", &deviceReason);
  bindFunction("findOps", &findOps);
  bindFunction("moveScopes", &moveScopes);
  bindFunction("moveScope", &moveScope);
  bindFunction("moveOp", &moveOp);
  bindFunction("requestFor", &requestFor);
  bindFunction("applyPlacement", &applyPlacement);
}

}  // namespace irpad
