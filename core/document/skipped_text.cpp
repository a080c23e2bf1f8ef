#include "document/skipped_text.h"

#include <algorithm>

#include "source/logs/digest.h"
#include "source/logs/log_splitter.h"

namespace irpad {
namespace {

/// An editor cannot keep more marks up to date while someone types.
constexpr size_t kMostSkippedRanges = 50000;

/// The banner on the first line of `text` as a comment, without any prefix. Empty if there is none.
std::string bannerAsComment(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  const size_t begin = line.find("***");
  if (begin == std::string_view::npos) return {};
  const std::string_view banner = line.substr(begin, line.rfind('*') + 1 - begin);
  return startsWithDumpBanner(banner) ? concat("// ", banner, '\n') : "";
}

/// The clean text, without the lines that cutting has left empty.
std::string tidied(const SourceText& source) {
  const std::string_view clean = source.text();
  const std::string_view pasted = source.pasted();
  std::string out;
  out.reserve(clean.size() + 1);
  for (size_t at = 0, pastedAt = 0; at < clean.size();) {
    const std::string_view line = clean.substr(at, clean.find('\n', at) - at);
    const std::string_view written = pasted.substr(pastedAt, pasted.find('\n', pastedAt) - pastedAt);
    const bool wasBlank = written.find_first_not_of("> \r") == std::string_view::npos;
    if (!line.empty() || (wasBlank && !out.empty())) out.append(line) += '\n';
    at += line.size() + 1;
    pastedAt += written.size() + 1;
  }
  while (out.ends_with("\n\n")) out.pop_back();
  return out;
}

}  // namespace

void reportUnreadIr(const PastedText& pasted, Diagnostics& diagnostics) {
  if (pasted.wrapping) {
    const Report report = diagnostics.error("wrapped-ir"_code, pasted.wrapping->range) << pasted.wrapping->message;
    const SourceRange all{0, static_cast<uint32_t>(pasted.withAllLines().text().size())};
    for (const auto& [title, text] : pasted.wrapping->ways) report.fix(std::string(title), all, text);
  }
  for (const SourceRange range : pasted.unread) {
    diagnostics.warning("unread-ir"_code, range)
        << "this looks like IR, but was skipped and not checked, since it does not begin as an op does";
  }
  if (!pasted.messages.empty() && withoutOuterSpace(pasted.source.text()).empty()) {
    diagnostics.warning("unread-ir"_code, pasted.messages.front().range)
        << "these are only a compiler's messages, so nothing was checked; paste the IR that they are about beside them";
  }
}

std::optional<DiagnosticRecord> noteOnSkippedText(const PastedText& text, bool followsAnotherStep) {
  const SourceText& source = text.source;
  if (!source.uncut() || text.wrapping) return std::nullopt;
  std::vector<std::string_view> kinds;
  const SourceText* pasted = &source;
  for (; pasted->uncut(); pasted = pasted->uncut()) {
    for (const SourceText::Cut& cut : pasted->cuts()) {
      if (std::find(kinds.begin(), kinds.end(), cut.what) == kinds.end()) kinds.push_back(cut.what);
    }
  }

  // The last cuts to be made are the ones that show most.
  Diagnostics diagnostics;
  const Report report = diagnostics.report(Severity::Note, "skipped-text"_code, source.cuts().front().range);
  for (size_t i = 0; i < kinds.size(); ++i) {
    const std::string_view joint = i + 1 < kinds.size() ? ", " : " and ";
    report << (i == 0 ? "skipped " : joint) << kinds[i];
  }
  DiagnosticRecord record = toRecords(diagnostics, *source.uncut()).front();
  std::string clean = tidied(source);
  if (followsAnotherStep && !startsWithDumpBanner(clean)) clean.insert(0, bannerAsComment(source.uncut()->text()));
  record.fixes.push_back({"Remove what was skipped", {}});
  record.fixes.back().edits.push_back({pasted->toUtf16(0), pasted->toUtf16(pasted->text().size()), std::move(clean)});
  return record;
}

std::vector<TextRange> skippedRanges(Document& document) {
  std::vector<TextRange> ranges;
  for (const SourceText* text = &document.source(); text->uncut(); text = text->uncut()) {
    for (const SourceText::Cut& cut : text->cuts()) {
      if (ranges.size() == kMostSkippedRanges) return ranges;
      if (!cut.leavesSpace)
        ranges.push_back({text->uncut()->toUtf16(cut.range.begin), text->uncut()->endToUtf16(cut.range)});
    }
  }
  return ranges;
}

}  // namespace irpad
