#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

namespace irpad {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool isHexDigit(char c) { return isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f'); }
constexpr unsigned hexDigitValue(char c) { return isDigit(c) ? c - '0' : (c | 0x20) - 'a' + 10; }
constexpr char hexDigit(unsigned value) { return "0123456789ABCDEF"[value]; }

/// bare-id ::= (letter | `_`) (letter | digit | [_$.])*
bool isBareIdentifier(std::string_view text);

/// Appends `text` as the inside of an MLIR string literal: all but printable ASCII becomes `\XX`.
void appendEscaped(std::string& out, std::string_view text);

/// The usual hashes want a 128-bit product, which WebAssembly has to put together from four.
uint64_t hashBytes(std::string_view bytes);

// Whatever has an `appendTo` can go into a message.
void appendTo(std::string& out, std::string_view text);
void appendSigned(std::string& out, int64_t value);
void appendUnsigned(std::string& out, uint64_t value);

template <std::integral Integer>
void appendTo(std::string& out, Integer value) {
  if constexpr (std::same_as<Integer, char>) {
    out += value;
  } else if constexpr (std::same_as<Integer, bool>) {
    out += value ? "true" : "false";
  } else if constexpr (std::is_signed_v<Integer>) {
    appendSigned(out, value);
  } else {
    appendUnsigned(out, value);
  }
}

template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string out;
  (appendTo(out, parts), ...);
  return out;
}

/// At most about `limit` bytes of `text`, cut between characters, with an ellipsis if any are left out.
std::string abbreviated(std::string_view text, size_t limit);
/// The user's text for a message: in single quotes, on one line, and short.
std::string inQuotes(std::string_view text);
/// "1 operand", "2 operands".
std::string counted(int64_t count, std::string_view noun);

/// Finds what a misspelt name was meant to be, among the candidates that it is shown.
class NearestName {
 public:
  explicit NearestName(std::string_view written);

  void consider(std::string_view candidate);
  /// Empty if no candidate was close.
  std::string_view best() const { return best_; }

 private:
  std::string_view written_;
  std::string_view best_;
  size_t bestDistance_;
};

}  // namespace irpad
