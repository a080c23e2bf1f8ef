#include "text/token.h"

#include <array>

namespace irpad {

std::string_view describe(TokenKind kind) {
  static constexpr std::array<std::string_view, static_cast<size_t>(TokenKind::MetadataEnd) + 1> kDescriptions{
      "the end of the text", "text that is not IR", "a name", "a symbol such as '@main'", "an attribute such as '#map'",
      "a value such as '%0'", "a block such as '^bb1'", "a type such as '!alias'", "an integer", "a float", "a string",
      "'('", "')'", "'['", "']'", "'{'", "'}'", "'<'", "'>'", "','", "':'", "'='", "'->'", "'...'", "'+'", "'-'", "'*'",
      "'/'", "'?'", "'|'", "'{-#'", "'#-}'"};
  return kDescriptions[static_cast<size_t>(kind)];
}

}  // namespace irpad
