#pragma once

#include <string>
#include <vector>

#include "ir/handle.h"
#include "support/strings.h"

namespace irpad {

/// Writes types and attributes as text. A kind's `write` is given one.
class Printer {
 public:
  /// Where an attribute stands, which decides whether its type is written.
  enum class Position : uint8_t { Alone, InArray, TypeKnown };

  /// Nested objects are skipped once `out` is longer than `limit`.
  explicit Printer(std::string& out, size_t limit = std::string::npos) : out_(out), limit_(limit) {}
  Printer(const Printer&) = delete;
  Printer& operator=(const Printer&) = delete;
  virtual ~Printer() = default;

  Printer& operator<<(char c) {
    out_ += c;
    return *this;
  }
  Printer& operator<<(std::string_view text) {
    out_ += text;
    return *this;
  }
  /// Takes handles, and whatever has an `appendTo`.
  template <typename T>
    requires(!std::convertible_to<T, std::string_view>)
  Printer& operator<<(const T& item) {
    if constexpr (std::derived_from<T, Handle>) {
      print(item);
    } else {
      appendTo(out_, item);
    }
    return *this;
  }

  virtual void print(Handle handle, Position position);
  void print(Handle handle) { print(handle, Position::Alone); }
  /// Writes the alias of `handle`, if it has one.
  virtual bool printAlias(Handle /*handle*/) { return false; }

  void printString(std::string_view text);
  /// Bare if it can be, else as a string.
  void printKeywordOrString(std::string_view text);
  /// `@name`
  void printSymbolName(std::string_view name);
  /// `"0x…"`
  void printHexString(std::string_view bytes);
  /// `2x?x3`, with `?` for a negative size.
  void printDimensions(std::span<const int64_t> sizes);
  /// One type alone; in parentheses if there are more or fewer, or if it is a function type.
  void printResultTypes(std::span<const Type> types);
  /// `#dialect.body` if the body allows it, else `#dialect<body>`.
  void printDialectSymbol(char sigil, std::string_view dialect, std::string_view body);

  template <typename Range, typename Each>
  void printList(const Range& range, const Each& each) {
    bool first = true;
    for (auto&& item : range) {
      if (isFull()) return;
      if (!std::exchange(first, false)) *this << ", ";
      each(item);
    }
  }
  template <typename Range>
  void printList(const Range& range) {
    printList(range, [&](const auto& item) { *this << item; });
  }

  /// The number that this output gives to a `distinct` attribute: they count up in order of appearance.
  virtual uint64_t distinctNumber(Handle attribute);

  /// A kind with much to write should stop when this holds.
  bool isFull() const { return out_.size() > limit_; }
  std::string& out() { return out_; }

 protected:
  /// Writes `handle` itself, even if it has an alias.
  void printSpelling(Handle handle, Position position);

 private:
  std::string& out_;
  size_t limit_;
  /// By `Storage::id`: one more than the number, or 0.
  std::vector<uint32_t> distinctNumbers_;
  uint32_t distinctCount_ = 0;
};

}  // namespace irpad
