#include "source/pasted/line_looks.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "source/logs/digest.h"
#include "source/pasted/hlo_looks.h"
#include "source/pasted/placeholders.h"
#include "support/strings.h"

namespace irpad {
namespace {

/// What a line is shows in so many bytes, so one of megabytes is not searched to its end.
constexpr size_t kTellingBytes = 400;

/// Around a block of Markdown, or a string of Python.
constexpr std::array<std::string_view, 3> kBlockMarks = {"```", R"(""")", "'''"};

bool isAmong(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool isInName(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '$' || c == '.'; }

size_t endOfName(std::string_view line, size_t at) {
  while (at < line.size() && isInName(line[at])) ++at;
  return at;
}

/// The `dialect.op` that `line` starts with, if a word ends there.
std::string_view leadingOpName(std::string_view line) {
  const std::string_view word = line.substr(0, endOfName(line, 0));
  if (word.size() < line.size() && !isAmong(line[word.size()], " (<")) return {};
  const size_t dot = word.rfind('.');
  const bool isOpName = dot != std::string_view::npos && isBareIdentifier(word.substr(dot + 1)) &&
                        isBareIdentifier(word) && !word.ends_with(".mlir");
  return isOpName ? word : "";
}

bool startsWithGenericOp(std::string_view line) {
  if (!line.starts_with('"')) return false;
  const size_t end = endOfName(line, 1);
  return mentions(line.substr(0, end), ".") &&
         (line.substr(end).starts_with("\"(") || line.substr(end).starts_with("\" ("));
}

/// What follows `%a, %b:2 = `, or Paddle's `(%0) = `. Nothing if the line does not start so.
std::optional<std::string_view> behindResults(std::string_view line) {
  size_t at = 0;
  while (at < line.size() && (isInName(line[at]) || isAmong(line[at], "%-:,() "))) ++at;
  if (at == line.size() || line[at] != '=') return std::nullopt;
  return withoutOuterSpace(line.substr(at + 1));
}

/// The start of `line` with its strings emptied.
std::string outsideStrings(std::string_view line) {
  std::string outside;
  bool isInString = false;
  for (size_t at = 0; at < std::min(line.size(), kTellingBytes); ++at) {
    if (line[at] == '"') isInString = !isInString;
    if (!isInString || line[at] == '"') outside += line[at];
    at += isInString && line[at] == '\\' ? 1 : 0;
  }
  return outside;
}

/// Takes `:12` from the end of `text`. 0 if it is not there.
uint32_t takeLastNumber(std::string_view& text) {
  const size_t colon = text.find_last_not_of("0123456789");
  if (colon == std::string_view::npos || text[colon] != ':') return 0;
  uint32_t number = 0;
  std::from_chars(text.data() + colon + 1, text.data() + text.size(), number);
  text = text.substr(0, colon);
  return number;
}

/// place ::= file `:` line `:` column | `loc(` file `:` line `:` column `)`
void readPlace(std::string_view place, CompilerMessage& message) {
  if (place.ends_with(')')) place.remove_suffix(1);
  const uint32_t column = takeLastNumber(place);
  message.line = takeLastNumber(place);
  message.column = message.line > 0 ? column : 0;
}

}  // namespace

bool surelyBeginsIr(std::string_view line) {
  if (line.size() < 2) return false;
  if (surelyBeginsHlo(line)) return true;
  if (line[0] == '%' || line.starts_with("(%") || line.starts_with("() =")) {
    const std::optional<std::string_view> op = behindResults(line);
    return op && (startsWithGenericOp(*op) || !leadingOpName(*op).empty());
  }
  if (const Placeholder* result = line[0] == '<' ? placeholderAt(line) : nullptr) {
    return behindResults(line.substr(result->text.size())).has_value();
  }
  if (line[0] == '#' || line[0] == '!') {
    const std::string_view alias = aliasDefinedBy(line);
    return !alias.empty() && !isDigit(alias[1]) && !mentions(alias, ".");
  }
  if (!isLetter(line[0])) return startsWithGenericOp(line) || line.starts_with("^bb") || line.starts_with("{-#");
  for (const std::string_view start :
       {"module {", "module{", "module @", "module attributes {", "func @", "func private @"}) {
    if (line.starts_with(start)) return !isSentence(line);
  }
  const std::string_view name = leadingOpName(line);
  if (name.empty()) return false;
  const std::string rest = outsideStrings(line.substr(name.size()));
  if (rest.starts_with("(%") || (rest.starts_with(" %") && !isAmong(line.back(), ".?!"))) return true;
  if (!rest.starts_with(' ') || rest.starts_with(" = ")) return false;
  const size_t sigil = rest.find_first_of("%@");
  return sigil != std::string::npos && sigil + 1 < rest.size() && rest[sigil + 1] != ' ' && !isSentence(line);
}

bool beginsIr(std::string_view line) {
  if (surelyBeginsIr(line)) return true;
  if (line.starts_with('%') || line.starts_with("(%")) return behindResults(line).has_value();
  const std::string_view name = leadingOpName(line);
  const std::string_view rest = line.substr(name.size());
  return !name.empty() && rest.starts_with(' ') && !rest.starts_with(" = ") &&
         (mentions(rest, "{") || rest.ends_with('(')) && !isSentence(line);
}

bool goesOnWithIr(std::string_view line) {
  if (line.starts_with("->")) return true;
  if (isSurelyProse(line) || isCaretLine(line)) return false;
  // A heading has a space behind its `#`.
  if (line[0] == '#' || line[0] == '!') return line.size() > 1 && (isLetter(line[1]) || line[1] == '_');
  if (isSentence(line)) return false;
  if (!isLetter(line[0])) return isAmong(line[0], "%^\"{}()]<>:,");
  const std::string_view word = line.substr(0, endOfName(line, 0));
  const std::string_view rest = line.substr(word.size());
  return !leadingOpName(line).empty() || rest.starts_with('<') || rest.starts_with("(%") || word == "attributes" ||
         word == "loc" || word == "return";
}

bool isPlainIr(std::string_view line) {
  if (line.empty() || line[0] == '}' || line.starts_with("//")) return true;
  if (line[0] == '%') return !line.starts_with("% ") && line.size() > 1;
  return line == "return" || line.starts_with("return %") || line == leadingOpName(line) || surelyBeginsIr(line);
}

size_t leadInLength(std::string_view line) {
  for (size_t at = 1; at < std::min(line.size(), kTellingBytes); ++at) {
    const bool startsWord = isAmong(line[at - 1], " \t:|])>\"'") || (at == 1 && isAmong(line[0], "+-"));
    // A block's label is no beginning, but where the case of a switch leads.
    if (startsWord && line[at] != '^' && surelyBeginsIr(line.substr(at))) return at;
  }
  return 0;
}

bool hasMarksOfIr(std::string_view line) {
  const std::string outside = outsideStrings(line);
  for (size_t at = 0; at < outside.size(); ++at) {
    if (!isAmong(outside[at], "%@") || (at > 0 && !isAmong(outside[at - 1], " (["))) continue;
    const size_t end = endOfName(outside, at + 1);
    const std::string_view next = withoutOuterSpace(std::string_view(outside).substr(end));
    if (end == at + 1 || next.empty()) continue;
    // Python's decorators begin their line.
    if (outside[at] == '%' ? isAmong(next[0], "=:,)[") : at > 0 && (outside[end] == '(' || next[0] == '{')) return true;
  }
  return mentions(outside, ") : (") || mentions(outside, "= affine_map<") || mentions(line, "\"() : (") ||
         (mentions(outside, " = ") && mentions(outside, " : "));
}

bool isSentence(std::string_view line) {
  const std::string outside = outsideStrings(line);
  unsigned words = 0;
  for (std::string_view rest = outside; !rest.empty();) {
    std::string_view word = rest.substr(0, rest.find(' '));
    if (word == "//") break;
    if (mentions(word, "`")) return true;
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    if (!word.empty() && isAmong(word.back(), ".,:?!")) word.remove_suffix(1);
    words += !word.empty() && std::all_of(word.begin(), word.end(), [](char c) { return isLetter(c) || c == '\''; });
  }
  constexpr unsigned kFewWords = 3;
  constexpr unsigned kManyWords = 5;
  return (words >= kFewWords && isAmong(line.back(), ".:?!") && !mentions(outside, "//")) ||
         (words >= kManyWords && outside.find_first_of("{=(") == std::string::npos);
}

bool isSurelyProse(std::string_view line) {
  if (line.empty()) return false;
  for (const std::string_view mark : kBlockMarks) {
    if (line.starts_with(mark) || line.ends_with(mark)) return true;
  }
  if ((line.starts_with("*** Begin ") || line.starts_with("*** End ")) && line.ends_with(" ***")) return true;
  const bool boundsRawString = (mentions(line, "R\"") && line.ends_with('(')) || line.ends_with("\";");
  const std::string_view first = line.substr(0, line.find(' '));
  if (first.ends_with("Error:") || first.ends_with("Exception:") || line.starts_with("LLVM ERROR:")) return true;
  if (hasMarksOfIr(line) || mentions(line, "//")) return false;
  const std::string outside = outsideStrings(line) + ' ';
  if (boundsRawString || mentions(outside, " --") || mentions(outside, ".mlir ")) return true;
  if (mentions(line, "=")) return false;
  const bool isHeading = first.size() < line.size() && first.find_first_not_of('#') == std::string_view::npos;
  const bool isTitle = line.size() > 1 && line.ends_with(':') &&
                       std::all_of(line.begin(), line.end() - 1, [](char c) { return isLetter(c) || c == ' '; });
  return isHeading || isTitle || (isAmong(line.back(), ".:?!") && isSentence(line));
}

size_t closingMarkLength(std::string_view line) {
  const std::string_view marked = line.substr(0, line.find_last_not_of("),; \t") + 1);
  for (const std::string_view mark : kBlockMarks) {
    if (marked.ends_with(mark) && !mentions(marked, "//")) return line.size() - marked.size() + mark.size();
  }
  return 0;
}

bool isFence(std::string_view line) {
  if (!line.starts_with("```") && !line.starts_with("~~~")) return false;
  return line.find_first_of("`~^", line.find_first_not_of(line[0])) == std::string_view::npos;
}

bool isCaretLine(std::string_view line) {
  return line.find_first_not_of("^~| ") == std::string_view::npos && mentions(line, "^");
}

bool isStackTrace(std::string_view line) {
  const size_t afterNumber = line.find_first_not_of("0123456789 ", 1);
  const bool isFrame =
      line.starts_with('#') && afterNumber != std::string_view::npos && line.substr(afterNumber - 1).starts_with("0x");
  return isFrame || line.starts_with("Stack dump") || line.starts_with("PLEASE submit a bug report") ||
         line.starts_with("Traceback (most recent call last)");
}

std::optional<CompilerMessage> readCompilerMessage(std::string_view line) {
  constexpr std::string_view kCurrentOp = "see current operation:";
  bool isInString = false;
  for (size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"') isInString = !isInString;
    if (isInString || !isLetter(line[at]) || (at > 0 && line[at - 1] != ' ')) continue;
    const std::string_view word = line.substr(at, endOfName(line, at) - at);
    const std::string_view rest = line.substr(at + word.size());
    const bool isSeverity = word == "error" || word == "warning" || word == "note" || word == "remark";
    if (!isSeverity || !rest.starts_with(": ")) continue;
    const std::string_view origin = withoutOuterSpace(line.substr(0, at));
    if (mentions(outsideStrings(origin), " //")) break;
    CompilerMessage message{.severity = word, .text = rest.substr(2), .hasOrigin = origin.ends_with(':')};
    if (const size_t op = message.text.find(kCurrentOp); op != std::string_view::npos) {
      message.currentOp = withoutOuterSpace(message.text.substr(op + kCurrentOp.size()));
      message.text = withoutOuterSpace(message.text.substr(0, op));
    }
    if (!origin.empty() && !message.hasOrigin && !message.currentOp) return std::nullopt;
    if (message.hasOrigin) readPlace(origin.substr(0, origin.size() - 1), message);
    if (message.line == 0) readPlace(message.text.substr(0, message.text.find(": ")), message);
    return message;
  }
  return std::nullopt;
}

}  // namespace irpad
