#include "support/brackets.h"

#include "support/strings.h"

#include <algorithm>

namespace irpad {

void scanBrackets(std::string_view text, SourceRange range, FunctionRef<bool(SourceRange, unsigned depth)> visit) {
  text = text.substr(0, range.end);
  unsigned depth = 0;
  for (uint32_t at = range.begin, end = 0; at < range.end; at = end) {
    const char c = text[at];
    const std::string_view pair = text.substr(at, 2);
    end = at + 1;
    if (pair == "//") {
      end = std::min<size_t>(text.find('\n', at), range.end);
      continue;
    }
    if (c == ' ' || c == '\n' || c == '\r' || c == '\t') continue;
    const bool isOperator = pair == "->" || pair == "<=" || pair == ">=";
    if (isOperator) ++end;
    if (c == '"') {
      while (end < range.end && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
      end = std::min(end + 1, range.end);
    }
    if (!isOperator && depth > 0 && std::string_view(")]}>").find(c) != std::string_view::npos) --depth;
    if (!visit({at, end}, depth)) return;
    if (!isOperator && std::string_view("([{<").find(c) != std::string_view::npos) ++depth;
  }
}

SourceRange rangeOfField(std::string_view text, SourceRange range, std::string_view name) {
  const std::string_view all = range.of(text);
  size_t begin = name.empty() ? std::string_view::npos : all.find(name);
  const auto continuesWord = [&](size_t at) { return at < all.size() && (isLetter(all[at]) || all[at] == '_'); };
  while (begin != std::string_view::npos && (continuesWord(begin - 1) || continuesWord(begin + name.size()))) {
    begin = all.find(name, begin + 1);
  }
  if (begin == std::string_view::npos) return range;
  const size_t end = all.find_first_of(",>[", begin);
  const bool isList = end != std::string_view::npos && all[end] == '[';
  const size_t last = std::min(isList ? all.find(']', end) : end - 1, all.size() - 1);
  return {range.begin + static_cast<uint32_t>(begin), range.begin + static_cast<uint32_t>(last) + 1};
}

}  // namespace irpad
