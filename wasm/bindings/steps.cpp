#include "bind.h"
#include "document/comparison.h"
#include "document/log_steps.h"
#include "text/log_splitter.h"

namespace irpad {
namespace {

struct DiffRecord {
  BulkText text;
  BulkText signs;
};

}  // namespace

EMSCRIPTEN_BINDINGS(steps) {
  bindEnum<LogSection::Kind>({"dump", "case"});
  bindEnum<StepChange>({"unknown", "unchanged", "changed"});
  Record<LogStep>()
      .field("kind", &LogStep::kind)
      .field("title", &LogStep::title)
      .field("subject", &LogStep::subject)
      .field("from", &LogStep::from)
      .field("to", &LogStep::to)
      .field("line", &LogStep::line)
      .field("change", &LogStep::change)
      .field("baseline", &LogStep::baseline)
      .field("since", &LogStep::since);
  bindFunction(
      "logSteps", +[](BulkText text, bool withHistory) { return logSteps(std::move(text.utf8), withHistory); });
  bindFunction("mightBeLog", +[](const BulkText& text) { return mightBeLog(text.utf8); });
  bindFunction(
      "printStep", +[](Document& document, PrintOptions options) { return BulkText{printStep(document, options)}; });

  Record<ChangeCounts>()
      .field("added", &ChangeCounts::added)
      .field("changed", &ChangeCounts::changed)
      .field("removed", &ChangeCounts::removed);
  bindFunction("markChanges", &markChanges);

  Record<DiffRecord>().field("text", &DiffRecord::text).field("signs", &DiffRecord::signs);
  bindFunction(
      "diffTexts", +[](Document& before, Document& after) {
        TextDiff diff = diffTexts(before, after);
        return DiffRecord{{std::move(diff.text)}, {std::move(diff.signs)}};
      });
}

}  // namespace irpad
