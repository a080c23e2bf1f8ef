#include "bind.h"
#include "document/skipped_text.h"
#include "ide/completion.h"
#include "ide/hover.h"
#include "ide/inlay_hints.h"
#include "ide/navigation.h"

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
