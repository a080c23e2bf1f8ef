#pragma once

#include <gmock/gmock.h>

#include "ide/edits/attribute_edits.h"

namespace irpad {

/// A document, and the cursor that a `|` in its text stands for.
struct MarkedText {
  explicit MarkedText(std::string text)
      : bytes(static_cast<uint32_t>(text.find('|'))),
        document(text.erase(bytes, 1)),
        offset(document.source().toUtf16(bytes)) {}

  std::string textOf(TextRange range) const {
    const SourceText& source = document.source();
    return std::string(SourceRange{source.fromUtf16(range.from), source.fromUtf16(range.to)}.of(source.text()));
  }

  uint32_t bytes;
  Document document;
  uint32_t offset;
};

/// The text after the plan's edits, or "refused: " and the reason.
inline std::string applied(const Document& document, const EditPlan& plan) {
  if (!plan.refusal.empty()) return "refused: " + plan.refusal;
  const SourceText source{std::string(document.source().pasted())};
  std::string text(source.text());
  uint32_t limit = UINT32_MAX;
  for (auto edit = plan.edits.rbegin(); edit != plan.edits.rend(); ++edit) {
    EXPECT_LE(edit->to, std::exchange(limit, edit->from)) << "the edits overlap or are out of order";
    const uint32_t from = source.fromUtf16(edit->from);
    text.replace(from, source.fromUtf16(edit->to) - from, edit->insert);
  }
  return text;
}

}  // namespace irpad
