#include "source/source_text.h"

#include <algorithm>

namespace irpad {
namespace {

constexpr uint32_t kChunkBytes = 128;

/// A character's units are counted at its first byte: two if it has four bytes, else one.
uint32_t unitsAt(char c) {
  const auto byte = static_cast<uint8_t>(c);
  return static_cast<uint32_t>((byte & 0xC0) != 0x80) + static_cast<uint32_t>(byte >= 0xF0);
}

uint32_t unitsIn(std::string_view text) {
  // Nearly all IR is ASCII, which this loop sees many bytes at a time.
  char all = 0;
  for (const char c : text) all = static_cast<char>(all | c);
  if ((all & 0x80) == 0) return text.size();
  uint32_t units = 0;
  for (const char c : text) units += unitsAt(c);
  return units;
}

}  // namespace

SourceText::SourceText(SourceText uncut, std::vector<Cut> cuts)
    : origin_(uncut.origin_), uncut_(std::make_shared<const SourceText>(std::move(uncut))), cuts_(std::move(cuts)) {
  const std::string_view whole = uncut_->text();
  text_.reserve(whole.size());
  seams_.reserve(cuts_.size());
  uint32_t kept = 0;
  for (const Cut& cut : cuts_) {
    text_ += SourceRange{kept, cut.range.begin}.of(whole);
    if (cut.leavesSpace) text_ += ' ';
    seams_.push_back(text_.size());
    kept = cut.range.end;
  }
  text_ += whole.substr(kept);
}

uint32_t SourceText::toUncut(uint32_t offset, Edge edge) const {
  const auto behind = std::upper_bound(seams_.begin(), seams_.end(), offset);
  if (behind == seams_.begin()) return offset;
  const size_t last = behind - seams_.begin() - 1;
  // Nothing ends at the start of a line, and nothing begins with white space.
  const bool startsLine = offset == 0 || text_[offset - 1] == '\n';
  const bool isBehindReturn = seams_[last] == offset && uncut_->text()[cuts_[last].range.begin] == '\r';
  const bool isEnd =
      isBehindReturn || (!startsLine && (edge == Edge::End || static_cast<uint8_t>(text_[offset]) <= ' '));
  if (seams_[last] < offset || !isEnd) return cuts_[last].range.end + (offset - seams_[last]);
  const Cut& first = cuts_[std::lower_bound(seams_.begin(), behind, offset) - seams_.begin()];
  return first.leavesSpace ? first.range.end : first.range.begin;
}

uint32_t SourceText::fromUncut(uint32_t offset) const {
  const auto behind =
      std::partition_point(cuts_.begin(), cuts_.end(), [&](const Cut& cut) { return cut.range.begin < offset; });
  if (behind == cuts_.begin()) return offset;
  const size_t last = behind - cuts_.begin() - 1;
  return seams_[last] + (offset - std::min(offset, cuts_[last].range.end));
}

const std::vector<uint32_t>& SourceText::lineStarts() const {
  if (lineStarts_.empty()) {
    lineStarts_.push_back(0);
    for (size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
      lineStarts_.push_back(at + 1);
    }
  }
  return lineStarts_;
}

const std::vector<uint32_t>& SourceText::unitsBeforeChunk() const {
  if (unitsBeforeChunk_.empty()) {
    uint32_t units = 0;
    for (size_t at = 0; at <= text_.size(); at += kChunkBytes) {
      unitsBeforeChunk_.push_back(units);
      units += unitsIn(text().substr(at, kChunkBytes));
    }
  }
  return unitsBeforeChunk_;
}

uint32_t SourceText::line(uint32_t offset) const {
  const auto& starts = lineStarts();
  return origin_.lines + (std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
}

uint32_t SourceText::lineStart(uint32_t line) const { return lineStarts()[line - origin_.lines - 1]; }

LineColumn SourceText::lineColumn(uint32_t offset, Edge edge) const {
  if (uncut_) return uncut_->lineColumn(toUncut(std::min<size_t>(offset, text_.size()), edge), edge);
  const uint32_t number = line(offset);
  return {number, toUtf16(offset) - toUtf16(lineStart(number)) + 1};
}

uint32_t SourceText::toUtf16(uint32_t offset, Edge edge) const {
  offset = std::min<size_t>(offset, text_.size());
  if (uncut_) return uncut_->toUtf16(toUncut(offset, edge), edge);
  const uint32_t inChunk = offset % kChunkBytes;
  return origin_.units + unitsBeforeChunk()[offset / kChunkBytes] + unitsIn(text().substr(offset - inChunk, inChunk));
}

uint32_t SourceText::fromUtf16(uint32_t units) const {
  if (uncut_) return fromUncut(uncut_->fromUtf16(units));
  units -= std::min(units, origin_.units);
  const auto& before = unitsBeforeChunk();
  const auto chunk = std::upper_bound(before.begin(), before.end(), units) - 1;
  uint32_t offset = (chunk - before.begin()) * kChunkBytes;
  for (uint32_t seen = *chunk; offset < text_.size(); ++offset) {
    seen += unitsAt(text_[offset]);
    if (seen > units) break;
  }
  return offset;
}

}  // namespace irpad
