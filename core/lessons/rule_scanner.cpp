#include "lessons/rule_scanner.h"

#include <algorithm>
#include <charconv>

#include "support/strings.h"

namespace irpad {
namespace {

bool isOneOf(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }

bool isRuleWordCharacter(char c) { return isLetter(c) || isDigit(c) || isOneOf(c, "_$.*#-"); }

}  // namespace

std::string_view RuleScanner::upcoming() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
  return rest_;
}

std::string_view RuleScanner::take(size_t length) {
  const std::string_view taken = rest_.substr(0, length);
  rest_.remove_prefix(taken.size());
  return taken;
}

bool RuleScanner::consume(std::string_view token) {
  if (!upcoming().starts_with(token)) return false;
  const std::string_view after = rest_.substr(token.size());
  if (isRuleWordCharacter(token.back()) && !after.empty() && isRuleWordCharacter(after.front())) return false;
  rest_ = after;
  return true;
}

void RuleScanner::expect(std::string_view token) {
  if (!consume(token)) failExpecting(inQuotes(token));
}

std::string_view RuleScanner::word() {
  const std::string_view text = upcoming();
  return take(std::find_if_not(text.begin(), text.end(), isRuleWordCharacter) - text.begin());
}

std::string_view RuleScanner::string() {
  const size_t closer = startsWith('"') ? rest_.find('"', 1) : std::string_view::npos;
  if (closer != std::string_view::npos) return take(closer + 1).substr(1, closer - 1);
  failExpecting("a string in double quotes");
  return {};
}

uint64_t RuleScanner::number() {
  uint64_t value = 0;
  upcoming();
  const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
  take(end - rest_.data());
  if (error != std::errc()) failExpecting("a number");
  return value;
}

std::string_view RuleScanner::fragment(std::string_view ends) {
  const std::string_view text = upcoming();
  size_t length = 0;
  int depth = 0;
  for (bool isInString = false; length < text.size(); ++length) {
    const char c = text[length];
    if (isInString && c == '\\') {
      ++length;
    } else if (isInString || c == '"') {
      isInString = isInString != (c == '"');
    } else if (depth == 0 && isOneOf(c, ends)) {
      break;
    } else if (!text.substr(0, length + 1).ends_with("->") && !text.substr(length).starts_with(">=")) {
      depth += static_cast<int>(isOneOf(c, "([{<")) - static_cast<int>(isOneOf(c, ")]}>"));
    }
  }
  return take(length);
}

void RuleScanner::fail(std::string message) {
  if (fault_.empty()) fault_ = std::move(message);
  rest_ = {};
}

void RuleScanner::failExpecting(std::string_view what) {
  fail(concat("expected ", what, ", but ", atEnd() ? "the rule ends" : "found " + inQuotes(rest_)));
}

}  // namespace irpad
