// Finds the IR among the lines of a log, a mail or a bug report.

#include <algorithm>

#include "support/strings.h"
#include "text/line_prefix.h"
#include "text/log_splitter.h"
#include "text/other_formats.h"
#include "text/pasted_text.h"

namespace irpad {
namespace {

constexpr std::string_view kProse = "the text around the IR";

std::string_view unindented(std::string_view line) {
  while (line.starts_with(' ') || line.starts_with('\t')) line.remove_prefix(1);
  return line;
}

bool isFenceLine(std::string_view line) {
  line = unindented(line);
  if (!line.starts_with("```") && !line.starts_with("~~~")) return false;
  return line.find_first_of("`~^", line.find_first_not_of(line[0])) == std::string_view::npos;
}

/// The banner that is no comment: `*** IR Dump After CSE ***`.
bool isBareBanner(std::string_view line) { return unindented(line).starts_with("*** IR "); }

/// The `dialect.op` that `line` starts with, if a word ends there.
std::string_view leadingOpName(std::string_view line) {
  const std::string_view word = line.substr(0, line.find_first_of(" (<"));
  return word.find('.') != std::string_view::npos && !word.ends_with('.') && isBareIdentifier(word) ? word : "";
}

/// True for a line that IR may well begin with, and prose hardly does.
bool beginsIr(std::string_view line) {
  line = unindented(line);
  if (line.empty()) return false;
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  switch (line[0]) {
    case '%':
      return has("=");
    case '#':
    case '!':
      return line.size() > 1 && line[1] != ' ' &&
             unindented(line.substr(std::min(line.find_first_of(" ="), line.size()))).starts_with('=');
    case '"':
      return has("\"(") || has("\" (");
    case '(':
      return line.starts_with("(%") || line.starts_with("() =");
    case '{':
      return !has("\":");
    default:
      break;
  }
  for (const std::string_view start :
       {"//", "^bb", "module {", "module{", "module @", "module attributes", "func @", "func private @"}) {
    if (line.starts_with(start)) return true;
  }
  return !leadingOpName(line).empty() && (has(" @") || has("%") || has("{") || line.ends_with('('));
}

/// True for a line that may follow IR whose brackets are all closed.
bool goesOnWithIr(std::string_view line) {
  if (line.starts_with(' ') || line.starts_with('\t') || line.starts_with("->")) return true;
  // A heading has a space behind its `#`.
  if (line[0] == '#' || line[0] == '!') return line.size() > 1 && (isLetter(line[1]) || line[1] == '_');
  if (!isLetter(line[0])) return std::string_view("%^\"{}()]<>:,").find(line[0]) != std::string_view::npos;
  const std::string_view word = line.substr(0, line.find_first_of(" (<"));
  return !leadingOpName(line).empty() || line.substr(word.size()).starts_with('<') || word == "attributes" ||
         word == "loc" || word == "return" || line.substr(word.size()).starts_with("(%");
}

/// In `After the pass: module {`, where the IR begins. 0 if it does not.
size_t leadInLength(std::string_view line) {
  size_t length = line.ends_with("= {") || line.ends_with(": {") ? line.size() - 1 : std::string_view::npos;
  for (const std::string_view start : {" module {", " module @", " module attributes {", " \"builtin.module\"(",
                                       " func.func ", " #loc = ", " #map = "}) {
    if (const size_t found = line.find(start); found != std::string_view::npos) length = std::min(length, found + 1);
  }
  // Paddle's ops have their results in parentheses.
  if (const size_t name = line.find(") = \""); name != std::string_view::npos) {
    length = std::min(length, line.rfind('(', name));
  }
  return length == std::string_view::npos ? 0 : length;
}

/// Calls `visit` with each line and where it begins, until that returns false.
template <typename Visit>
bool everyLine(std::string_view text, const Visit& visit) {
  for (size_t begin = 0; begin < text.size();) {
    const size_t end = std::min(text.find('\n', begin), text.size());
    if (!visit(text.substr(begin, end - begin), static_cast<uint32_t>(begin))) return false;
    begin = end + 1;
  }
  return true;
}

bool isPlainLine(std::string_view line, uint32_t /*begin*/) {
  const std::string_view start = unindented(line);
  if (start.empty() || start[0] == '%' || start[0] == '"' || start[0] == '}') return true;
  return !isFenceLine(start) && !isBareBanner(start) &&
         quoteLength(line) + testNumberLength(line) + logPrefixLength(line) == 0;
}

/// The prefixes that a line of IR could begin with too. They count only if the IR's first line has them.
struct DoubtfulPrefixes {
  unsigned quotes = 0;
  unsigned testNumbers = 0;
};

struct PastedLine {
  uint32_t begin = 0;
  uint32_t prefixLength = 0;
  /// Behind the prefixes.
  std::string_view content;
  DoubtfulPrefixes found;
  bool isLogged = false;
  /// So many bytes of the content are skipped too, as `skippedAs`.
  uint32_t skipped = 0;
  std::string_view skippedAs;

  PastedLine(std::string_view line, uint32_t offset, DoubtfulPrefixes allowed) : begin(offset), content(line) {
    for (size_t length = 1; length > 0; content.remove_prefix(length)) {
      length = logPrefixLength(content);
      isLogged |= length > 0;
      if (length == 0 && found.quotes < allowed.quotes && (length = quoteLength(content)) > 0) ++found.quotes;
      if (length == 0 && found.testNumbers < allowed.testNumbers && (length = testNumberLength(content)) > 0) {
        ++found.testNumbers;
      }
    }
    prefixLength = line.size() - content.size();
  }

  bool isBlank() const { return unindented(content).empty(); }
  void skip(std::string_view what) {
    skipped = content.size();
    skippedAs = what;
  }
};

/// How likely the lines between two fences, or outside them, are to be the IR that is meant.
enum class Promise : uint8_t { None, IsFenced, HoldsIr, BeginsWithIr, IsFencedIr };

Promise promiseOf(std::span<const PastedLine> lines, bool isFenced) {
  const auto first = std::find_if(lines.begin(), lines.end(), [](const PastedLine& line) { return !line.isBlank(); });
  if (first == lines.end()) return Promise::None;
  if (beginsIr(first->content)) return isFenced ? Promise::IsFencedIr : Promise::BeginsWithIr;
  if (std::any_of(first, lines.end(), [](const PastedLine& line) { return beginsIr(line.content); })) {
    return Promise::HoldsIr;
  }
  return isFenced ? Promise::IsFenced : Promise::None;
}

/// Skips the fences, and all but the most promising blocks. True if there was a fence.
bool skipAroundFences(std::span<PastedLine> lines) {
  std::vector<std::pair<std::span<PastedLine>, Promise>> blocks;
  size_t first = 0;
  for (size_t i = 0; i <= lines.size(); ++i) {
    if (i < lines.size() && !isFenceLine(lines[i].content)) continue;
    if (i == lines.size() && blocks.empty()) return false;
    if (i < lines.size()) lines[i].skip("a Markdown fence");
    const std::span<PastedLine> block = lines.subspan(first, i - first);
    const bool isFenced = blocks.size() % 2 == 1;
    const Promise promise = promiseOf(block, isFenced);
    const bool isLabelled = isFenced && promise != Promise::None && lines[first - 1].content.ends_with("mlir");
    blocks.emplace_back(block, isLabelled ? Promise::IsFencedIr : promise);
    first = i + 1;
  }
  Promise best = Promise::IsFenced;
  for (const auto& [block, promise] : blocks) best = std::max(best, promise);
  for (const auto& [block, promise] : blocks) {
    if (promise == best) continue;
    for (PastedLine& line : block) line.skip(kProse);
  }
  return true;
}

/// Skips what stands before, between and behind the ops, and what a logger has written into the middle of one.
void skipMessages(std::span<PastedLine> lines) {
  const auto holdsIr = [](const PastedLine& line) {
    return line.skipped == 0 && (beginsIr(line.content) || leadInLength(line.content) > 0);
  };
  if (std::none_of(lines.begin(), lines.end(), holdsIr)) return;
  int64_t depth = 0;
  const PastedLine* lastOfIr = nullptr;
  for (PastedLine& line : lines) {
    if (line.skipped > 0 || line.isBlank()) continue;
    const bool mayBeMessage = depth <= 0 || (line.isLogged && !lastOfIr->isLogged);
    if (mayBeMessage && !beginsIr(line.content) && !(lastOfIr && goesOnWithIr(line.content)) &&
        adviceOnLine(line.content).empty()) {
      line.skipped = leadInLength(line.content);
      line.skippedAs = kProse;
      // A line that opens a brace is more likely a mistyped op than a message.
      if (line.skipped == 0 && !line.content.ends_with('{')) {
        line.skip(kProse);
        continue;
      }
    }
    depth += nestingChange(line.content.substr(line.skipped));
    if (depth > 0 || !unindented(line.content).starts_with("//")) lastOfIr = &line;
  }
}

}  // namespace

std::vector<SourceText::Cut> findForeignLines(std::string_view text) {
  if (everyLine(text, isPlainLine)) return {};

  DoubtfulPrefixes allowed;
  everyLine(text, [&](std::string_view written, uint32_t begin) {
    const PastedLine line(written, begin, {~0U, 1});
    const bool isFirst = beginsIr(line.content) || !adviceOnLine(line.content).empty();
    if (isFirst) allowed = line.found;
    return !isFirst;
  });
  std::vector<PastedLine> lines;
  lines.reserve(std::count(text.begin(), text.end(), '\n') + 1);
  bool isInOtherText = false;
  everyLine(text, [&](std::string_view written, uint32_t begin) {
    if (written.empty()) return true;
    PastedLine& line = lines.emplace_back(written, begin, allowed);
    if (isBareBanner(line.content)) line.skip("a pass banner");
    isInOtherText |= line.prefixLength > 0 || line.skipped > 0;
    return true;
  });
  isInOtherText |= skipAroundFences(lines);
  if (isInOtherText) skipMessages(lines);

  std::vector<SourceText::Cut> cuts;
  cuts.reserve(std::count_if(lines.begin(), lines.end(), [](const PastedLine& line) { return line.prefixLength > 0; }));
  for (const PastedLine& line : lines) {
    const uint32_t content = line.begin + line.prefixLength;
    // The two kinds may come in any order, so the first cut takes both and the second only gives its name.
    if (line.found.quotes > 0) cuts.push_back({{line.begin, content}, "'>' quoting"});
    if (line.isLogged || line.found.testNumbers > 0) {
      cuts.push_back({{line.found.quotes > 0 ? content : line.begin, content}, "log prefixes"});
    }
    if (line.skipped > 0) cuts.push_back({{content, content + line.skipped}, line.skippedAs});
  }
  return cuts;
}

}  // namespace irpad
