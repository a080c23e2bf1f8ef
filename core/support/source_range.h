#pragma once

#include <cstdint>
#include <string_view>

namespace irpad {

/// The bytes [begin, end) of a document's text. What was never written has an empty range.
struct SourceRange {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
  uint32_t size() const { return end - begin; }
  /// A cursor just behind the range counts as inside it.
  bool touches(uint32_t offset) const { return begin <= offset && offset <= end; }
  bool contains(SourceRange other) const { return begin <= other.begin && other.end <= end; }
  SourceRange shifted(uint32_t distance) const { return {begin + distance, end + distance}; }
  std::string_view of(std::string_view text) const { return text.substr(begin, size()); }
  bool operator==(const SourceRange&) const = default;
};

}  // namespace irpad
