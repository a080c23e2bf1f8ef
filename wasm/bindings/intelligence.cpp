#include "bind.h"
#include "document/skipped_text.h"
#include "ide/completion.h"
#include "ide/hover.h"
#include "ide/inlay_hints.h"
#include "ide/navigation.h"
#include "ide/structure.h"

namespace irpad {

EMSCRIPTEN_BINDINGS(intelligence) {
  bindFunction("hoverAt", &hoverAt);
  bindFunction("inlayHints", &inlayHints);
  bindFunction("allInlayHints", &allInlayHints);

  bindFunction("completionsAt", &completionsAt);

  bindFunction("referencesAt", &referencesAt);
  bindFunction("allUsesAt", &allUsesAt);
  bindFunction("renameAt", &renameAt);
  bindFunction("skippedRanges", &skippedRanges);
  bindFunction("foldableRanges", &foldableRanges);

  bindFunction("partsOfOperation", &partsOfOperation);
  bindFunction("usersOfValue", &usersOfValue);
  bindFunction("typeOfValue", &typeOfValue);
  bindFunction("listLandmarks", &listLandmarks);
}

}  // namespace irpad
