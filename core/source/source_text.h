#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_range.h"

namespace irpad {

/// 1-based, with the column in UTF-16 units.
struct LineColumn {
  uint32_t line = 1;
  uint32_t column = 1;
};

/// What stands before a text that is one section of a longer one. A section starts at the start of a line.
struct TextOrigin {
  /// In UTF-16.
  uint32_t units = 0;
  uint32_t lines = 0;
};

/// UTF-8 text, and the conversions between its byte offsets and an editor's positions. Each takes logarithmic time,
/// however long the lines are. The tables are built on first use.
///
/// Byte offsets count from the start of this text, but lines and UTF-16 offsets from the start of what it is a section
/// of. So whatever leaves the core speaks of the whole file, and nothing else has to know of sections.
///
/// Likewise a text may be what is left of another once a log's prefixes or the like are cut out. Byte offsets are then
/// those of what is left, and an editor's positions those of the text as it was pasted. Both have the same lines.
class SourceText {
 public:
  struct Cut {
    /// In the uncut text. It holds no line break.
    SourceRange range;
    /// For a message: "colour codes".
    std::string_view what;
    /// True for one character that a space takes the place of.
    bool leavesSpace = false;
  };
  /// An offset at a cut has two places in the uncut text. A range begins behind the cut, and ends before it.
  enum class Edge : uint8_t { Begin, End };

  explicit SourceText(std::string text, TextOrigin origin = {}) : text_(std::move(text)), origin_(origin) {}
  /// `uncut` without `cuts`, which are in order and do not overlap.
  SourceText(SourceText uncut, std::vector<Cut> cuts);

  /// Followed in memory by a NUL, which the lexer relies on.
  std::string_view text() const { return text_; }
  /// The text before any cut.
  std::string_view pasted() const { return uncut_ ? uncut_->pasted() : text(); }
  /// Null if nothing was cut.
  const SourceText* uncut() const { return uncut_.get(); }
  std::span<const Cut> cuts() const { return cuts_; }

  uint32_t line(uint32_t offset) const;
  uint32_t lineStart(uint32_t line) const;
  LineColumn lineColumn(uint32_t offset, Edge edge = Edge::Begin) const;
  uint32_t toUtf16(uint32_t offset, Edge edge = Edge::Begin) const;
  /// Where `range` ends.
  uint32_t endToUtf16(SourceRange range) const { return toUtf16(range.end, range.empty() ? Edge::Begin : Edge::End); }
  /// A place outside the text stands for its nearer end.
  uint32_t fromUtf16(uint32_t units) const;

 private:
  const std::vector<uint32_t>& lineStarts() const;
  const std::vector<uint32_t>& unitsBeforeChunk() const;
  uint32_t toUncut(uint32_t offset, Edge edge) const;
  uint32_t fromUncut(uint32_t offset) const;

  std::string text_;
  TextOrigin origin_;
  std::shared_ptr<const SourceText> uncut_;
  std::vector<Cut> cuts_;
  /// For each cut, the offset of what follows it.
  std::vector<uint32_t> seams_;
  mutable std::vector<uint32_t> lineStarts_;
  mutable std::vector<uint32_t> unitsBeforeChunk_;
};

}  // namespace irpad
