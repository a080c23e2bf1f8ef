#include "views/devices/device_survey.h"

#include "bind.h"
#include "views/devices/device_moves.h"

namespace irpad {
namespace {

void bindSurvey() {
  bindFunction("surveyDevices", &surveyDevices);
  bindFunction("opsOnDevice", &opsOnDevice);
  bindFunction("transferDetail", &transferDetail);
}

void bindReasons() {
  bindFunction("deviceReason", &deviceReason);
  bindFunction("findOps", &findOps);
}

void bindMoves() {
  bindFunction("moveScopes", &moveScopes);
  bindFunction("moveScope", &moveScope);
  bindFunction("moveOp", &moveOp);
  bindFunction("requestFor", &requestFor);
  bindFunction("applyPlacement", &applyPlacement);
}

}  // namespace

EMSCRIPTEN_BINDINGS(device_survey) {
  bindSurvey();
  bindReasons();
  bindMoves();
}

}  // namespace irpad
