#include "ops/pass.h"

namespace irpad {

bool PassOptions::flag(std::string_view name) const {
  const std::vector<std::string> given = list(name);
  return !given.empty() && given.back() == "true";
}

std::vector<std::string> PassOptions::list(std::string_view name) const {
  std::vector<std::string> items;
  for (const auto& [option, text] : values_) {
    if (option == name) items.push_back(text);
  }
  return items;
}

}  // namespace irpad
