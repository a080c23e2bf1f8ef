#include "bind.h"
#include "views/steps/op_trail.h"
#include "views/steps/pipeline_outline.h"
#include "views/steps/step_check.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(passes) {
  bindFunction("outlinePipeline", &outlinePipeline);
  bindFunction("listPasses", &listPasses);
  bindFunction("stepThroughPasses", &stepThroughPasses);
  bindFunction("listReadyPipelines", &listReadyPipelines);
  bindFunction("traceOp", &traceOp);
  bindFunction("opNumberAt", &opNumberAt);
  bindFunction("linesOfOps", &linesOfOps);
  bindFunction("checkStep", &checkStep);
}

}  // namespace irpad
