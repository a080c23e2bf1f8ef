#include "bind.h"
#include "source/logs/log_splitter.h"
#include "views/steps/comparison.h"
#include "views/steps/log_steps.h"

namespace irpad {
namespace {

struct DiffRecord {
  BulkText text;
  BulkText signs;
};

}  // namespace

EMSCRIPTEN_BINDINGS(steps) {
  bindFunction(
      "logSteps", +[](BulkText text, bool withHistory) { return logSteps(std::move(text.utf8), withHistory); });
  bindFunction("mightBeLog", +[](const BulkText& text) { return mightBeLog(text.utf8); });
  bindFunction(
      "printStep", +[](Document& document, PrintOptions options) { return BulkText{printStep(document, options)}; });

  bindFunction("findChanges", &findChanges);

  bindFunction(
      "diffTexts", +[](Document& before, Document& after) {
        TextDiff diff = diffTexts(before, after);
        return DiffRecord{{std::move(diff.text)}, {std::move(diff.signs)}};
      });
}

}  // namespace irpad
