#pragma once

#include "semantics/datum.h"

namespace irpad {

/// The memory of one allocation, and which of its cells have been written. A buffer that is used on it may have another
/// element type than it was made with.
class Cells {
 public:
  Cells(size_t cellBytes, int64_t count);

  int64_t bytes() const { return std::ssize(bytes_) + std::ssize(isHole_); }
  /// True if `count` elements of that size would fit.
  bool fits(size_t elementBytes, int64_t count) const {
    return count <= static_cast<int64_t>(bytes_.size() / elementBytes);
  }
  /// True if every element of `buffer` lies inside. The rest of the class relies on that.
  bool contains(const Buffer& buffer) const;

  // `position` counts elements of that size from the start.
  bool isWritten(int64_t position, size_t elementBytes) const;
  std::string_view at(int64_t position, size_t elementBytes) const;
  void set(int64_t position, std::string_view element, bool isHole = false);

  Datum read(const Buffer& buffer) const;
  void write(const Buffer& buffer, const Datum& contents);

 private:
  std::string bytes_;
  /// One for each cell.
  std::string isHole_;
  size_t cellBytes_;
  int64_t holeCount_;
};

/// Visits the positions of a buffer's elements, in row-major order.
void forEachPosition(const Buffer& buffer, FunctionRef<void(int64_t position)> visit);

}  // namespace irpad
