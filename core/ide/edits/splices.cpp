#include "ide/edits/splices.h"

namespace irpad {
namespace {

bool isSpace(char c) { return c == ' ' || c == '\t'; }

}  // namespace

std::vector<TextEdit> toEdits(const Document& document, const Splices& splices) {
  std::vector<TextEdit> edits;
  edits.reserve(splices.size());
  // The splices were made for the text as it was read, which may have lost its carriage returns.
  const std::string_view lineBreak = lineBreakOf(document.source().pasted());
  for (const Splice& splice : splices) {
    const TextRange range = document.toText(splice.range);
    std::string& insert = edits.emplace_back(TextEdit{range.from, range.to, ""}).insert;
    for (const char c : splice.text) c == '\n' && !insert.ends_with('\r') ? insert += lineBreak : insert += c;
  }
  return edits;
}

std::string spliced(std::string_view text, const Splices& splices) {
  std::string result;
  uint32_t copied = 0;
  for (const Splice& splice : splices) {
    result += text.substr(copied, splice.range.begin - copied);
    result += splice.text;
    copied = splice.range.end;
  }
  return result += text.substr(copied);
}

std::string_view lineBreakOf(std::string_view text) {
  return text.substr(lineEnd(text, 0)).starts_with("\r\n") ? "\r\n" : "\n";
}

uint32_t lineBegin(std::string_view text, uint32_t offset) {
  return static_cast<uint32_t>(text.substr(0, offset).rfind('\n') + 1);
}

uint32_t lineEnd(std::string_view text, uint32_t offset) {
  const auto end = static_cast<uint32_t>(std::min(text.find('\n', offset), text.size()));
  return end > offset && text[end - 1] == '\r' ? end - 1 : end;
}

std::string_view indentationAt(std::string_view text, uint32_t offset) {
  const uint32_t begin = lineBegin(text, offset);
  return text.substr(begin, skipSpacesForward(text, begin) - begin);
}

bool startsLine(std::string_view text, uint32_t offset) {
  const uint32_t begin = skipSpacesBack(text, offset);
  return begin == 0 || text[begin - 1] == '\n';
}

uint32_t skipSpacesForward(std::string_view text, uint32_t offset) {
  while (offset < text.size() && isSpace(text[offset])) ++offset;
  return offset;
}

uint32_t skipSpacesBack(std::string_view text, uint32_t offset) {
  while (offset > 0 && isSpace(text[offset - 1])) --offset;
  return offset;
}

SourceRange withSurroundingSpace(std::string_view text, SourceRange range) {
  const uint32_t after = skipSpacesForward(text, range.end);
  if (!startsLine(text, range.begin)) return {skipSpacesBack(text, range.begin), range.end};
  const size_t lineFeed = text.find('\n', after);
  if (after != lineEnd(text, after) || lineFeed == std::string_view::npos) return {range.begin, after};
  return {lineBegin(text, range.begin), static_cast<uint32_t>(lineFeed + 1)};
}

bool hasBraces(std::string_view text, const Region& region) {
  return !rangeOf(region).empty() && text[rangeOf(region).begin] == '{';
}

bool isClosed(std::string_view text, const Region& region) {
  const Operation* last = region.empty() ? nullptr : region.back()->back();
  return text[rangeOf(region).end - 1] == '}' && (!last || sourceOf(*last).range.end < rangeOf(region).end);
}

}  // namespace irpad
