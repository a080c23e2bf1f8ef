#include "formats/mlir/token.h"

#include <array>

#include <charconv>

namespace irpad {

std::string_view describe(TokenKind kind) {
  static constexpr std::array<std::string_view, static_cast<size_t>(TokenKind::MetadataEnd) + 1> kDescriptions{
      "the end of the text",
      "text that is not IR",
      "a name",
      "a symbol such as '@main'",
      "an attribute such as '#map'",
      "a value such as '%0'",
      "a block such as '^bb1'",
      "a type such as '!alias'",
      "an integer",
      "a float",
      "a string",
      "'('",
      "')'",
      "'['",
      "']'",
      "'{'",
      "'}'",
      "'<'",
      "'>'",
      "','",
      "':'",
      "'='",
      "'->'",
      "'...'",
      "'+'",
      "'-'",
      "'*'",
      "'/'",
      "'?'",
      "'|'",
      "'{-#'",
      "'#-}'"};
  return kDescriptions[static_cast<size_t>(kind)];
}

std::optional<uint64_t> integerValue(const Token& token) {
  const bool isHex = token.text.starts_with("0x");
  const std::string_view digits = token.text.substr(isHex ? 2 : 0);
  uint64_t value = 0;
  const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), value, isHex ? 16 : 10);
  return result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

}  // namespace irpad
