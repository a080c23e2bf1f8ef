#include "bind.h"
#include "views/run/run_marks.h"
#include "views/run/run_report.h"
#include "views/run/run_setup.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(run) {
  bindFunction("mayRun", &mayRun);
  bindFunction("runSetup", &runSetup);
  bindFunction("reportRun", &reportRun);
  bindFunction("moveInRun", &moveInRun);
  bindFunction("runHints", &runHints);
  bindFunction("runValuesAt", &runValuesAt);
  bindFunction("runLabels", &runLabels);
}

}  // namespace irpad
