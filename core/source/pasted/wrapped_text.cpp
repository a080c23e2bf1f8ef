#include "source/pasted/wrapped_text.h"

#include <algorithm>
#include <charconv>

#include "source/logs/digest.h"
#include "source/pasted/line_looks.h"
#include "support/strings.h"

namespace irpad {
namespace {

constexpr std::string_view kEscapedBreak = "\\n";

bool startsCells(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of("{ "), line.size())).starts_with("\"cells\":");
}

/// True for `module {\n`, where the quotes around the string were not copied.
bool isEscapedWithoutQuotes(std::string_view line) {
  const std::string_view first = line.substr(0, line.find(kEscapedBreak));
  const bool isInString = std::count(first.begin(), first.end(), '"') % 2 == 1;
  return first.size() < line.size() && !isInString && !mentions(first, "//") && surelyBeginsIr(first);
}

void appendUtf8(std::string& out, uint32_t code) {
  if (code < 0x80) return out.push_back(static_cast<char>(code));
  const unsigned more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>((0xFF80U >> more) | (code >> (6 * more)));
  for (unsigned i = more; i-- > 0;) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

/// Takes `\u00e9` from the start of `text`.
std::optional<uint32_t> takeCodeUnit(std::string_view& text) {
  constexpr size_t kLength = 6;
  uint32_t unit = 0;
  if (text.size() < kLength || !text.starts_with("\\u") ||
      std::from_chars(text.data() + 2, text.data() + kLength, unit, 16).ptr != text.data() + kLength) {
    return std::nullopt;
  }
  text.remove_prefix(kLength);
  return unit;
}

/// Takes the inside of a Python or JSON string, and its closing `quote`. One that is not closed ends with its line.
std::string takeUnescaped(std::string_view& text, char quote) {
  std::string value;
  while (!text.empty() && text[0] != '\n' && text[0] != quote) {
    if (std::optional<uint32_t> code = takeCodeUnit(text)) {
      const bool isHighSurrogate = *code >> 10 == 0xD800 >> 10;
      if (isHighSurrogate) code = 0x10000 + ((*code & 0x3FF) << 10) + (takeCodeUnit(text).value_or(0) & 0x3FF);
      appendUtf8(value, *code);
      continue;
    }
    const size_t escape =
        text.size() > 1 && text[0] == '\\' ? std::string_view("ntr\\\"'/").find(text[1]) : std::string_view::npos;
    value += escape == std::string_view::npos ? text[0] : "\n\t\r\\\"'/"[escape];
    text.remove_prefix(escape == std::string_view::npos ? 1 : 2);
  }
  if (!text.empty()) text.remove_prefix(1);
  return value;
}

bool hasLineOfIr(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = withoutOuterSpace(takeLine(text));
    if (surelyBeginsIr(line) || (line.ends_with('{') && leadInLength(line) > 0)) return true;
  }
  return false;
}

/// The values of the strings that hold IR. Those that follow each other line by line, as in a notebook, count as one.
std::vector<std::string> stringsOfIr(std::string_view text) {
  std::vector<std::string> found;
  std::string joined;
  const auto finish = [&] {
    if (hasLineOfIr(joined)) found.push_back(joined.ends_with('\n') ? joined : joined + '\n');
    joined.clear();
  };
  for (char before = ' '; !text.empty();) {
    const char c = text[0];
    text.remove_prefix(1);
    // After a letter it is an apostrophe, unless that is the `b` of Python's bytes.
    if (c == '"' || (c == '\'' && (!isLetter(before) || before == 'b'))) {
      joined += takeUnescaped(text, c);
      // Python's `pprint` breaks a long line into strings with only space between them.
      const std::string_view next = text.substr(std::min(text.find_first_not_of(" \n"), text.size()));
      if (!joined.ends_with('\n') && !next.starts_with(c)) finish();
    } else if (c != ',' && c != ' ' && c != '\n') {
      finish();
    }
    before = c;
  }
  finish();
  return found;
}

/// One side of a diff, which is without the lines that begin with `otherSign`.
std::string sideOfDiff(std::string_view text, const PastedLines& pasted, char otherSign) {
  std::string side;
  for (const PastedLine& line : pasted.lines) {
    const std::string_view content = line.content().of(text);
    const bool namesFile = content.starts_with("--- ") || content.starts_with("+++ ");
    if (line.role != LineRole::Diff || content[0] == otherSign || content[0] == '\\' || namesFile) continue;
    side.append(content.substr(1)) += '\n';
  }
  return side;
}

}  // namespace

bool holdsEscapedIr(std::string_view line) {
  if (startsCells(line)) return true;
  if (line.find('\\') == std::string_view::npos || !mentions(line, kEscapedBreak)) return false;
  return beginsIr(line) || isPlainIr(line) ? isEscapedWithoutQuotes(line) : !stringsOfIr(line).empty();
}

std::optional<Wrapping> findWrapping(std::string_view text, const PastedLines& pasted) {
  const auto first = std::find_if(pasted.lines.begin(), pasted.lines.end(), [](const PastedLine& line) {
    return line.role == LineRole::Diff || line.role == LineRole::Escaped;
  });
  if (first == pasted.lines.end()) return std::nullopt;
  std::string_view line = withoutOuterSpace(first->content().of(text));
  const bool isNotebook = startsCells(line);
  if (!isNotebook && pasted.holdsIr()) return std::nullopt;

  Wrapping wrapping{.range = first->content()};
  if (first->role == LineRole::Diff) {
    wrapping.message = "this is a diff, which holds two texts; keep one of them to read it";
    for (const auto& [title, otherSign] : {std::pair{"Keep the new text", '-'}, {"Keep the old text", '+'}}) {
      std::string side = sideOfDiff(text, pasted, otherSign);
      if (!side.empty()) wrapping.ways.push_back({title, std::move(side)});
    }
    return wrapping;
  }

  wrapping.message = isNotebook ? "this is a Jupyter notebook; the IR has to be taken out of its cells"
                                : "this is IR inside a Python or JSON string, with its line breaks escaped as \\n";
  const std::vector<std::string> strings =
      isEscapedWithoutQuotes(line) ? std::vector{takeUnescaped(line, '\n')} : stringsOfIr(text);
  std::string unwrapped;
  for (const std::string& string : strings) unwrapped += strings.size() > 1 ? concat("```\n", string, "```\n") : string;
  if (!unwrapped.empty()) wrapping.ways.push_back({"Unwrap the IR", std::move(unwrapped)});
  return wrapping;
}

}  // namespace irpad
