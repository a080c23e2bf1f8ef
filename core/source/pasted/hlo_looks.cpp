#include "source/pasted/hlo_looks.h"

#include <algorithm>

#include "source/pasted/line_looks.h"

namespace irpad {
namespace {

/// Each of these takes what it finds off the front of `text`.
bool takePrefix(std::string_view& text, std::string_view prefix) {
  const bool isThere = text.starts_with(prefix);
  if (isThere) text.remove_prefix(prefix.size());
  return isThere;
}

bool takeWhile(std::string_view& text, bool (*holds)(char)) {
  const size_t length = std::ranges::find_if_not(text, holds) - text.begin();
  text.remove_prefix(length);
  return length > 0;
}

bool takeHloName(std::string_view& text) {
  takePrefix(text, "%");
  const bool hasName = !text.empty() && (isLetter(text[0]) || text[0] == '_') && takeWhile(text, isInHloName);
  takeWhile(text, [](char c) { return c == ' '; });
  return hasName;
}

/// `f32[` or `((pred[`
bool beginsHloShape(std::string_view text) {
  takeWhile(text, [](char c) { return c == '(' || c == ' '; });
  if (text.starts_with("pred[") || text.starts_with("token[")) return true;
  takePrefix(text, "b");
  if (text.size() < 3 || std::string_view("sufc").find(text[0]) == std::string_view::npos || !isDigit(text[1])) {
    return false;
  }
  takeWhile(text, isInHloName);
  return text.starts_with('[');
}

}  // namespace

bool beginsHloInstruction(std::string_view line) {
  const bool isRoot = takePrefix(line, "ROOT ");
  return takeHloName(line) && takePrefix(line, "=") && (isRoot || beginsHloShape(line));
}

bool surelyBeginsHlo(std::string_view line) {
  if (beginsHloInstruction(line)) return true;
  if (takePrefix(line, "HloModule ")) return takeHloName(line) && (line.empty() || line[0] == ',' || line[0] == '\r');
  const bool isEntry = takePrefix(line, "ENTRY ");
  if (!takeHloName(line)) return false;
  if (isEntry) return line.starts_with('{') || line.starts_with('(');
  if (takePrefix(line, "() ->")) return beginsHloShape(line);
  return takePrefix(line, "(") && takeHloName(line) && takePrefix(line, ":") && beginsHloShape(line);
}

bool isHloTableHeading(std::string_view line) {
  return line == "FileNames" || line == "FunctionNames" || line == "FileLocations" || line == "StackFrames";
}

bool goesOnWithHlo(std::string_view line) {
  if (isHloTableHeading(line)) return true;
  if (takeWhile(line, isDigit)) return line.starts_with(" {file_") || (line.starts_with(" \"") && line.ends_with('"'));
  return takeHloName(line) && line == "{";
}

bool looksLikeHlo(std::string_view text) {
  constexpr unsigned kTellingLines = 8;
  for (unsigned lines = 0; lines < kTellingLines && !text.empty();) {
    takeWhile(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
    const std::string_view line = text.substr(0, text.find('\n'));
    if (surelyBeginsHlo(line) || line.starts_with("HloModule")) return true;
    if (surelyBeginsIr(line)) return false;
    lines += line.starts_with("//") ? 0 : 1;
    text.remove_prefix(line.size());
  }
  return false;
}

}  // namespace irpad
