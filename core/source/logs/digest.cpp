#include "source/logs/digest.h"

#include <algorithm>

#include "support/strings.h"

namespace irpad {
namespace {

constexpr uint64_t kDigestBase = 0x9E3779B97F4A7C15;

constexpr bool separatesWords(char c) { return static_cast<uint8_t>(c) <= ' '; }
constexpr bool startsNameWord(char c) { return c == '%' || c == '^' || c == '#' || c == '!'; }
constexpr bool continuesNameWord(char c) { return isLetter(c) || isDigit(c) || c == '_' || c == '$' || c == '.'; }

size_t endOfWord(std::string_view text, size_t at) {
  const char first = text[at++];
  if (first == '"') {
    while (at < text.size() && text[at] != '"' && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
    return std::min(at + 1, text.size());
  }
  const bool isName = startsNameWord(first);
  // As in `%c-1_i32`. A name that is a number has none.
  const bool mayHaveDash = at < text.size() && !isDigit(text[at]);
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (isName && mayHaveDash && c == '-') continue;
    if (isName ? !continuesNameWord(c) : separatesWords(c) || startsNameWord(c) || c == '"' || c == '/') break;
  }
  return at;
}

}  // namespace

void Digest::addText(std::string_view text) {
  for (const char c : text) {
    value_ = value_ * kDigestBase + static_cast<uint8_t>(c);
    scale_ *= kDigestBase;
  }
}

// The number is scrambled first, since it may be a digest itself, and sums of those would collide.
void Digest::addNumber(uint64_t number) {
  value_ = value_ * kDigestBase + hashBytes({reinterpret_cast<const char*>(&number), sizeof number});
  scale_ *= kDigestBase;
}

void Digest::append(Digest other) {
  value_ = value_ * other.scale_ + other.value_;
  scale_ *= other.scale_;
}

void forEachWord(std::string_view text, FunctionRef<void(std::string_view)> visit) {
  for (size_t at = 0; at < text.size();) {
    if (separatesWords(text[at])) {
      ++at;
    } else if (text[at] == '/' && text.substr(at, 2) == "//") {
      at = text.find('\n', at);
    } else {
      const size_t begin = std::exchange(at, endOfWord(text, at));
      visit(text.substr(begin, at - begin));
    }
  }
}

std::string_view aliasDefinedBy(std::string_view line) {
  line = withoutOuterSpace(line);
  if (!line.starts_with('#') && !line.starts_with('!')) return {};
  const size_t end = endOfWord(line, 0);
  return end > 1 && withoutOuterSpace(line.substr(end)).starts_with('=') ? line.substr(0, end) : "";
}

void Digester::defineAliases(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = takeLine(text);
    const std::string_view name = aliasDefinedBy(line);
    if (name.empty()) continue;
    std::string_view meaning = withoutOuterSpace(line.substr(line.find('=') + 1));
    // `#loc = loc(x)` is used as `loc(#loc)`.
    if (meaning.starts_with("loc(") && meaning.ends_with(')')) meaning = meaning.substr(4, meaning.size() - 5);
    const Digest defined = digest(meaning, [](std::string_view local) { return hashBytes(local); });
    aliases_[hashBytes(name)] = defined;
  }
}

const Digest* Digester::alias(std::string_view word) const {
  if (word[0] != '#' && word[0] != '!') return nullptr;
  const auto found = aliases_.find(hashBytes(word));
  return found == aliases_.end() ? nullptr : &found->second;
}

Digest Digester::digest(std::string_view text, FunctionRef<uint64_t(std::string_view)> identify) const {
  Digest result;
  forEachWord(text, [&](std::string_view word) {
    if (isLocalName(word)) {
      result.addNumber(identify(word));
    } else if (const Digest* meaning = alias(word)) {
      result.append(*meaning);
    } else {
      result.addText(word);
    }
  });
  return result;
}

std::string_view takeLine(std::string_view& text) {
  const size_t end = text.find('\n');
  const std::string_view line = text.substr(0, end == std::string_view::npos ? end : end + 1);
  text.remove_prefix(line.size());
  return line;
}

std::string_view withoutOuterSpace(std::string_view text) {
  while (!text.empty() && separatesWords(text.front())) text.remove_prefix(1);
  while (!text.empty() && separatesWords(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace irpad
