#include "views/steps/log_steps.h"

#include <algorithm>

#include "formats/syntax.h"
#include "source/pasted/other_formats.h"
#include "source/pasted/pasted_text.h"

namespace irpad {
namespace {

/// `text` with spaces in the place of all that is not IR.
std::string onlyIr(std::string_view text, const PastedLines& pasted) {
  std::string ir(text);
  for (const PastedLine& line : pasted.lines) {
    std::fill(ir.data() + line.begin, ir.data() + line.keptBegin, ' ');
    std::fill(ir.data() + line.keptEnd, ir.data() + line.end, ' ');
  }
  return ir;
}

}  // namespace

std::vector<LogStep> logSteps(std::string text, bool withHistory) {
  if (!mightBeLog(text) || !adviceOnBinary(text).empty()) return {};
  const SourceText source = withoutStrayCharacters(SourceText(std::move(text)));
  const PastedLines lines = classifyLines(source.text());
  if (findWrapping(source.text(), lines)) return {};
  std::vector<LogSection> sections = splitLog(source.text(), lines);
  if (sections.empty()) return {};
  const std::vector<SectionHistory> histories =
      withHistory ? traceHistory(onlyIr(source.text(), lines), sections) : std::vector<SectionHistory>(sections.size());

  // Every range is of whole lines, and takes their prefixes along.
  const SourceText* pasted = &source;
  while (pasted->uncut()) pasted = pasted->uncut();
  const auto toUnits = [&](uint32_t offset) {
    const bool isEnd = offset == source.text().size();
    return pasted->toUtf16(isEnd ? pasted->text().size() : pasted->lineStart(source.line(offset)));
  };
  const auto toText = [&](SourceRange range) { return TextRange{toUnits(range.begin), toUnits(range.end)}; };
  std::vector<LogStep> steps;
  for (LogSection& section : sections) {
    const SectionHistory& history = histories[steps.size()];
    const auto [from, to] = toText(section.range);
    steps.push_back({.kind = section.kind,
                     .title = std::move(section.title),
                     .subject = section.subject.empty() ? history.symbol : section.subject,
                     .from = from,
                     .to = to,
                     .line = source.line(section.range.begin),
                     .change = history.change,
                     .since = history.since,
                     .isUncertain = history.isUncertain});
    for (const SourceRange piece : history.baseline) steps.back().baseline.push_back(toText(piece));
  }
  return steps;
}

std::string printStep(const Document& document, PrintOptions options) {
  const Block* part = sourceOf(document.module()).isPartial ? document.module().region(0).front() : nullptr;
  if (!part || !document.syntax().isMlir() || part->empty() || part->front() != part->back())
    return document.print(options);
  options.generic |= document.rawDiagnostics().errorCount() > 0 || !document.isSelfContained();
  return printFile(*part->front(), document.source(), options);
}

}  // namespace irpad
