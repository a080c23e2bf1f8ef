#include "ops/pass.h"

#include <algorithm>
#include <charconv>

namespace irpad {

bool PassOptions::isGiven(std::string_view name) const {
  return std::any_of(values_.begin(), values_.end(), [&](const Value& value) { return value.option == name; });
}

std::vector<std::string> PassOptions::list(std::string_view name) const {
  std::vector<std::string> items;
  for (const auto& [option, text] : values_) {
    if (option == name) items.push_back(text);
  }
  for (const PassOptionDefinition& option : definitions_) {
    if (items.empty() && option.name == name && !option.defaultValue.empty()) items.emplace_back(option.defaultValue);
  }
  return items;
}

std::string PassOptions::text(std::string_view name) const {
  const std::vector<std::string> items = list(name);
  return items.empty() ? "" : items.back();
}

std::optional<int64_t> PassOptions::integer(std::string_view name) const { return parseOptionInteger(text(name)); }

std::vector<int64_t> PassOptions::integers(std::string_view name) const {
  std::vector<int64_t> numbers;
  for (const std::string& item : list(name)) numbers.push_back(parseOptionInteger(item).value_or(0));
  return numbers;
}

std::optional<int64_t> parseOptionInteger(std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace irpad
