#include "bind.h"
#include "document/pass_steps.h"
#include "document/pipeline_outline.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(passes) {
  bindFunction("outlinePipeline", &outlinePipeline);
  bindFunction("listPasses", &listPasses);
  bindFunction("stepThroughPasses", &stepThroughPasses);
}

}  // namespace irpad
