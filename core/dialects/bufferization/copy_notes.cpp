#include "dialects/bufferization/copy_notes.h"

namespace irpad::bufferization {
namespace {

SourceRange placeOf(const OpOperand& use) { return rangeOf(use).empty() ? nameRangeOf(use.owner()) : rangeOf(use); }

std::string_view whyReadOnly(const Value& value) {
  const Operation* op = value.definingOp();
  if (op && op->hasTrait(Trait::Constant)) return "a constant";
  if (!op && value.ownerBlock()->parentOp()->hasTrait(Trait::Function))
    return "an argument, which belongs to the caller";
  return "memory that is not known to be writable";
}

}  // namespace

void explainCopy(const OpOperand& operand, const Copy& copy, std::string_view text, Diagnostics& diagnostics) {
  if (copy.cause == Copy::Cause::Asked) return;
  const SourceRange name = rangeOf(operand.get());
  const Report report = diagnostics.report(Severity::Note, "bufferize-copy"_code, placeOf(operand))
                        << inQuotes(operand.owner().name())
                        << (copy.needsContents ? " gets a copy of " : " gets new memory in place of ")
                        << (name.empty() ? concat("its operand #", operand.index()) : inQuotes(name.of(text))) << ": ";
  const bool isOwnWrite = copy.write == &operand;
  const std::string writer = isOwnWrite || !copy.write ? "it" : inQuotes(copy.write->owner().name());
  switch (copy.cause) {
    case Copy::Cause::Conflict:
      report << writer << " would overwrite what ";
      if (&copy.read->owner() == &copy.write->owner()) {
        report << (copy.read == copy.write ? "it needs again in the next turn of the loop"
                                           : "it also uses as another operand");
      } else {
        report << inQuotes(copy.read->owner().name()) << " reads later";
      }
      if (copy.read != &operand) report.note(placeOf(*copy.read), "this needs the old contents");
      break;
    case Copy::Cause::ReadOnly:
      (report << writer << " would write to " << whyReadOnly(*copy.readOnly))
          .note(rangeOf(*copy.readOnly), "defined here");
      break;
    case Copy::Cause::Race:
      (report << "all threads of " << inQuotes(copy.loop->name()) << " would write to the same memory")
          .note(nameRangeOf(*copy.loop), "the loop");
      break;
    case Copy::Cause::Yielded:
      report << "the next turn of the loop may write to it, but other values share its memory";
      break;
    default:
      report << "the pass has compared " << kMaxComparisons << " pairs of reads and writes, which is its limit";
  }
  if (copy.write && !isOwnWrite) report.note(placeOf(*copy.write), "this writes to it");
}

}  // namespace irpad::bufferization
