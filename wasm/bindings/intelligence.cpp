#include "bind.h"
#include "document/completion.h"
#include "document/hover.h"
#include "document/inlay_hints.h"
#include "document/navigation.h"
#include "document/skipped_text.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(intelligence) {
  bindFunction("hoverAt", &hoverAt);
  bindFunction("inlayHints", &inlayHints);

  bindFunction("completionsAt", &completionsAt);

  bindFunction("referencesAt", &referencesAt);
  bindFunction("renameAt", &renameAt);
  bindFunction("skippedRanges", &skippedRanges);
  bindFunction("foldableRanges", &foldableRanges);
}

}  // namespace irpad
