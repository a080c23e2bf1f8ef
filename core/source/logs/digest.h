#pragma once

// Says whether two pieces of IR text are alike without reading them as IR, so it works on any syntax, on broken text,
// and on a whole log at the speed of a scan.

#include <cstdint>
#include <string_view>

#include "support/function_ref.h"
#include "support/hash_map.h"

namespace irpad {

/// A polynomial hash. That of a concatenation follows from those of its parts, so an alias need never be expanded.
class Digest {
 public:
  void addText(std::string_view text);
  void addNumber(uint64_t number);
  void append(Digest other);

  uint64_t value() const { return value_; }
  bool empty() const { return scale_ == 1; }

 private:
  uint64_t value_ = 0;
  uint64_t scale_ = 1;
};

/// Visits `text` without its spaces and comments. A word is a string, a name with its sigil (`%`, `^`, `#` or `!`), or
/// a run of anything else.
void forEachWord(std::string_view text, FunctionRef<void(std::string_view word)> visit);

/// True for `%value` and `^block`, whose spelling means nothing.
constexpr bool isLocalName(std::string_view word) { return word.starts_with('%') || word.starts_with('^'); }

/// `#name` or `!name`, if `line` defines that alias. Else empty.
std::string_view aliasDefinedBy(std::string_view line);

/// Makes digests in which an alias counts as what it stands for.
class Digester {
 public:
  /// Learns every alias that a line of `text` defines. It keeps no pointer into the text.
  void defineAliases(std::string_view text);
  /// Null if `word` is no alias.
  const Digest* alias(std::string_view word) const;
  /// `identify` says what each local name counts as.
  Digest digest(std::string_view text, FunctionRef<uint64_t(std::string_view name)> identify) const;

 private:
  /// By the hash of the name.
  HashMap<uint64_t, Digest> aliases_;
};

/// Removes the first line from `text` and returns it, with its line break.
std::string_view takeLine(std::string_view& text);
std::string_view withoutOuterSpace(std::string_view text);

}  // namespace irpad
