#include "bind.h"
#include "views/steps/pass_steps.h"
#include "views/steps/pipeline_outline.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(passes) {
  bindFunction("outlinePipeline", &outlinePipeline);
  bindFunction("listPasses", &listPasses);
  bindFunction("stepThroughPasses", &stepThroughPasses);
}

}  // namespace irpad
