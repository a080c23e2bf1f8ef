#include "dialects/hlo/scanner.h"

#include <charconv>

#include "source/pasted/hlo_looks.h"

namespace irpad::hlo {
namespace {

bool isSpace(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

/// 0 unless `c` opens a group.
char closerOf(char c) { return c == '{' ? '}' : c == '(' ? ')' : c == '[' ? ']' : c == '"' ? '"' : '\0'; }
bool isCloser(char c) { return c == '}' || c == ')' || c == ']'; }

}  // namespace

uint32_t Scanner::skipSpace(uint32_t offset) const {
  while (true) {
    while (isSpace(at(offset))) ++offset;
    if (at(offset) != '/' || (at(offset + 1) != '/' && at(offset + 1) != '*')) return offset;
    const std::string_view closer = at(offset + 1) == '/' ? "\n" : "*/";
    const size_t end = text_.find(closer, offset + 2);
    offset = end == std::string_view::npos ? text_.size() : end + closer.size();
  }
}

bool Scanner::isAtEndOfLine() const {
  return isAtEnd() || SourceRange{position_, next()}.of(text_).find('\n') != std::string_view::npos;
}

std::string_view Scanner::nextLine() const {
  // A whole module may be on one line, and its start tells enough.
  constexpr size_t kMostBytes = 1000;
  const std::string_view rest = text_.substr(next(), kMostBytes);
  return rest.substr(0, rest.find_first_of("\r\n"));
}

bool Scanner::consume(char c) {
  const uint32_t begin = next();
  if (at(begin) != c) return false;
  position_ = begin + 1;
  return true;
}

bool Scanner::consume(std::string_view token) {
  const uint32_t begin = next();
  if (!text_.substr(begin).starts_with(token)) return false;
  position_ = begin + token.size();
  return true;
}

bool Scanner::consumeWord(std::string_view word) { return !isInHloName(at(next() + word.size())) && consume(word); }

Report Scanner::expected(std::string_view what) const {
  if (position_ > 0 && isAtEndOfLine()) {
    return diagnostics_.error("syntax"_code, {position_ - 1, position_}) << "expected " << what << " behind this";
  }
  return expectedAtStart(what);
}

Report Scanner::expectedAtStart(std::string_view what) const {
  const uint32_t begin = next();
  uint32_t end = std::min<uint32_t>(begin + 1, text_.size());
  const auto isInCharacter = [](char c) { return (c & 0xC0) == 0x80; };
  while (isInCharacter(at(end)) || (isInHloName(at(end)) && (isInHloName(at(begin)) || at(begin) == '%'))) ++end;
  return diagnostics_.error("syntax"_code, {begin, end})
         << "expected " << what << ", but found " << inQuotes(SourceRange{begin, end}.of(text_));
}

std::string_view Scanner::takeWord() {
  const uint32_t begin = next();
  if (!isLetter(at(begin)) && at(begin) != '_') return {};
  position_ = begin;
  while (isInHloName(at(position_))) ++position_;
  return rangeFrom(begin).of(text_);
}

SourceRange Scanner::takeName() {
  const uint32_t begin = next();
  const uint32_t word = begin + (at(begin) == '%' ? 1 : 0);
  if (!isLetter(at(word)) && at(word) != '_') return {};
  position_ = word;
  takeWord();
  return rangeFrom(begin);
}

std::optional<int64_t> Scanner::parseInteger() {
  const uint32_t begin = next();
  int64_t value = 0;
  const auto [end, fault] = std::from_chars(text_.data() + begin, text_.data() + text_.size(), value);
  const auto after = static_cast<uint32_t>(end - text_.data());
  if (after == begin || at(after) == '.') return expected("an integer");
  position_ = after;
  if (fault == std::errc()) return value;
  return diagnostics_.error("number-bounds"_code, rangeFrom(begin)) << "this number does not fit in 64 bits";
}

/// A group may run over many lines, but not into the next instruction, nor take the brace that ends its computation.
bool Scanner::endsGroupByLooks(uint32_t line, uint32_t opener) const {
  if (at(line) == '}') return !isSpace(at(opener + 1)) || at(opener) != '{';
  // A blank line says nothing, and to look behind each of many would take long.
  while (at(line) == ' ' || at(line) == '\t') ++line;
  if (isSpace(at(line)) || at(line) == '/') return false;
  const std::string_view rest = Scanner(text_.substr(line), diagnostics_).nextLine();
  return surelyBeginsHlo(rest) || (at(opener) == '"' && goesOnWithHlo(rest));
}

bool Scanner::skipGroup() {
  const uint32_t begin = next();
  const auto fail = [&](uint32_t opener, uint32_t resume) -> bool {
    position_ = resume;
    const bool isString = at(opener) == '"';
    return diagnostics_.error(isString ? "unterminated-string"_code : "unbalanced-brackets"_code, {opener, opener + 1})
           << "this " << (isString ? "string" : concat('\'', at(opener), '\'')) << " is never closed";
  };
  std::vector<uint32_t> open{begin};
  for (uint32_t offset = begin + 1; offset < text_.size(); ++offset) {
    const char c = text_[offset];
    if (isInHloName(c)) continue;
    const char opener = text_[open.back()];
    if (c == '\n' && endsGroupByLooks(offset + 1, begin)) return fail(open.back(), offset);
    if (c == closerOf(opener)) {
      open.pop_back();
      position_ = offset + 1;
      if (open.empty()) return true;
    } else if (opener == '"') {
      offset += c == '\\' ? 1 : 0;
    } else if (closerOf(c)) {
      open.push_back(offset);
    } else if (isCloser(c)) {
      return fail(open.back(), offset + 1);
    } else if (c == '/' && at(offset + 1) == '*') {
      offset = skipSpace(offset) - 1;
    }
  }
  return fail(open.back(), text_.size());
}

std::optional<SourceRange> Scanner::parseValue() {
  const uint32_t begin = next();
  const uint32_t before = position_;
  if (isAtEndOfLine() && surelyBeginsHlo(nextLine())) return expected("a value");
  position_ = begin;
  while (position_ < text_.size()) {
    const char c = text_[position_];
    if (closerOf(c)) {
      if (!skipGroup()) return std::nullopt;
    } else if (c == ' ') {
      // As in `[2,4] <= [8]`, `f32[8] {0}` or `mesh['x'=2] {'x'}`.
      const uint32_t after = std::min(text_.find_first_not_of(' ', position_), text_.size());
      const std::string_view rest = text_.substr(after);
      const bool followsGroup = at(position_ - 1) == ']' || at(position_ - 1) == ')';
      const bool goesOn = followsGroup ? rest.starts_with('{') || rest.starts_with("<=") || rest.starts_with("T(")
                                       : at(position_ - 1) == '=' && rest.starts_with('[');
      if (!goesOn) break;
      position_ = after;
    } else if (c == ',' || isSpace(c) || isCloser(c) || skipSpace(position_) != position_) {
      break;
    } else {
      ++position_;
    }
  }
  if (position_ > begin) return rangeFrom(begin);
  position_ = before;
  return expected("a value");
}

bool Scanner::parseList(char closer, FunctionRef<bool()> parseItem) {
  while (!consume(closer)) {
    if (!parseItem()) return false;
    if (!consume(',') && peek() != closer) return expected(concat("',' or '", closer, '\''));
  }
  return true;
}

}  // namespace irpad::hlo
