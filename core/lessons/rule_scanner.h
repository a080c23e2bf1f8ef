#pragma once

#include <cstdint>
#include <string>

namespace irpad {

/// A cursor in the text of a lesson's rule. It keeps the first fault, and from then on stands at the end.
class RuleScanner {
 public:
  explicit RuleScanner(std::string_view text) : rest_(text) {}

  bool atEnd() { return upcoming().empty(); }
  bool startsWith(char first) { return upcoming().starts_with(first); }
  /// Takes `token` if it comes next, but never a part of a word.
  bool consume(std::string_view token);
  void expect(std::string_view token);
  /// word ::= (letter | digit | [_$.*#-])*
  std::string_view word();
  /// string ::= `"` [^"]* `"`
  std::string_view string();
  uint64_t number();
  /// A type or an attribute: all before the first of `ends` that stands outside brackets and strings.
  std::string_view fragment(std::string_view ends);

  void fail(std::string message);
  /// Fails with "expected `what`, but found …".
  void failExpecting(std::string_view what);
  /// Empty if there is none.
  const std::string& fault() const { return fault_; }

 private:
  std::string_view upcoming();
  std::string_view take(size_t length);

  std::string_view rest_;
  std::string fault_;
};

}  // namespace irpad
