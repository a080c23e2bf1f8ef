#include "text/pasted_text.h"

#include <algorithm>

#include "support/limits.h"
#include "text/line_prefix.h"
#include "text/other_formats.h"

namespace irpad {
namespace {

/// False if `text` has only ASCII, and neither a carriage return nor an escape. It has no branch on the bytes, so that
/// the compiler makes it test many at once.
bool mayHaveStrayCharacters(std::string_view text) {
  uint8_t found = 0;
  for (const char c : text) {
    const auto byte = static_cast<uint8_t>(c);
    found |=
        static_cast<uint8_t>(byte >= 0x80) | static_cast<uint8_t>(byte == '\r') | static_cast<uint8_t>(byte == 0x1B);
  }
  return found != 0;
}

/// The non-breaking space, its narrow form, and the other spaces of typography.
size_t unusualSpaceLength(std::string_view text) {
  if (text.starts_with("\u00A0")) return 2;
  const bool isSized = text.size() > 2 && text.starts_with("\xE2\x80") && static_cast<uint8_t>(text[2]) >= 0x80 &&
                       static_cast<uint8_t>(text[2]) <= 0x8A;
  return isSized || text.starts_with("\u202F") || text.starts_with("\u3000") ? 3 : 0;
}

}  // namespace

std::vector<SourceText::Cut> findStrayCharacters(std::string_view text) {
  std::vector<SourceText::Cut> cuts;
  if (!mayHaveStrayCharacters(text)) return cuts;
  cuts.reserve(std::count(text.begin(), text.end(), '\r') + 1);
  // In a string, an unusual space is data, unless it is plain that every space has become one.
  const bool hasPlainSpaces = text.find(' ') != std::string_view::npos;
  bool isInString = false;
  bool isInComment = false;
  for (uint32_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::string_view rest(text.data() + at, text.size() - at);
    const auto cut = [&](size_t length, std::string_view what, bool leavesSpace = false) {
      cuts.push_back({{at, at + static_cast<uint32_t>(length)}, what, leavesSpace});
      at = cuts.back().range.end - 1;
    };
    if (c == '\n') {
      isInString = isInComment = false;
    } else if (c == '"') {
      isInString = !isInString;
    } else if (c == '\\') {
      at += isInString && (rest.starts_with("\\\"") || rest.starts_with("\\\\")) ? 1 : 0;
    } else if (c == '/') {
      isInComment |= !isInString && rest.starts_with("//");
    } else if (c == '\r') {
      // Text that has been converted twice has two.
      if (rest.starts_with("\r\n") || rest.starts_with("\r\r\n") || rest.size() == 1) cut(1, "Windows line ends");
    } else if (c == '\x1B' || static_cast<uint8_t>(c) >= 0x80) {
      const bool isData = isInString || isInComment;
      if (const size_t code = colourCodeLength(rest)) {
        cut(code, "colour codes");
      } else if (const size_t space = isData && hasPlainSpaces ? 0 : unusualSpaceLength(rest)) {
        cut(space, "non-breaking spaces", /*leavesSpace=*/true);
      } else if (!isData && rest.starts_with("\uFEFF")) {
        cut(3, "a byte order mark");
      }
    }
  }
  return cuts;
}

SourceText withoutPastedMatter(SourceText text) {
  if (text.text().size() > kMaxTextBytes || !adviceOnBinary(text.text()).empty()) return text;
  for (const auto findCuts : {findStrayCharacters, findForeignLines}) {
    std::vector<SourceText::Cut> cuts = findCuts(text.text());
    if (!cuts.empty()) text = SourceText(std::move(text), std::move(cuts));
  }
  return text;
}

}  // namespace irpad
