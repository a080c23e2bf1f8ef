#pragma once

// How one dialect writes its types, attributes and ops. dialects/bytecode/all_encodings.cpp lists all that we know.

#include <span>
#include <string_view>

#include "ir/operation.h"

namespace irpad::bytecode {

class EntryReader;

/// One kind of type or attribute. Its entry is its code, and then fields that only the dialect knows.
///
/// Most kinds need no function: their `spelling` is their text, with a hole for each field in the order of the entry.
///
///     {1, "#%d.channel_handle<handle = %i, type = %i>"}
///
/// | Hole         | Takes                                          |
/// |--------------|------------------------------------------------|
/// | `%u`, `%i`   | A number, unsigned or signed                   |
/// | `%f`         | An `f64`                                       |
/// | `%b`         | A byte, for `true` or `false`                  |
/// | `%t`, `%a`   | A type, an attribute                           |
/// | `%*i`, `%*t` | A list of them, which is written with commas   |
/// | `%(A,B,C)`   | A number, which picks one of them              |
/// | `%d`         | No field: it is the name of the dialect        |
struct KindEncoding {
  constexpr KindEncoding(uint8_t code, const char* spelling) : code(code), spelling(spelling) {}
  constexpr KindEncoding(uint8_t code, Handle (*read)(EntryReader&)) : code(code), read(read) {}

  uint8_t code;
  const char* spelling = nullptr;
  /// Null if the fields are wrong.
  Handle (*read)(EntryReader& reader) = nullptr;
};

struct DialectEncoding {
  std::string_view name;
  std::span<const KindEncoding> attributes = {};
  std::span<const KindEncoding> types = {};
  /// What `%d` stands for, if not `name`.
  std::string_view spelledAs = {};
  /// The format of a file that has the dialect's ops, or whose producer starts with `producer`. Empty if not its own.
  std::string_view format = {};
  std::string_view producer = {};

  /// For an op that has no definition here: the names of its properties in alphabetical order, with a `?` after each
  /// that is optional. Empty if they are not known.
  std::vector<std::string_view> (*propertiesOf)(std::string_view op) = nullptr;
  /// True for a property that a definition lists as a unit attribute, but that MLIR keeps as a plain `bool`.
  bool (*isNativeFlag)(std::string_view property) = nullptr;
  /// Turns one of its ops, which is about to be made inside `parent`, into what it stands for. False if it cannot.
  bool (*convert)(Context& context, OperationState& state, const Operation& parent) = nullptr;
  /// Called once all ops are read, if some are the dialect's.
  void (*finish)(Operation& root) = nullptr;
};

using Encodings = std::span<const DialectEncoding* const>;

}  // namespace irpad::bytecode
