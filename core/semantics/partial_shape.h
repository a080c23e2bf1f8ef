#pragma once

#include "builtin/shaped_types.h"

namespace irpad {

/// Shapes of a higher rank count as having none, which bounds the work for one op.
inline constexpr int64_t kMaxRank = 254;

/// What is known of a shape: perhaps not even its rank. It does not own its sizes.
class PartialShape {
 public:
  PartialShape() = default;
  PartialShape(Shape sizes) : sizes_(sizes), hasRank_(true) {
    if (rank() > kMaxRank) *this = {};
  }

  bool hasRank() const { return hasRank_; }
  int64_t rank() const { return std::ssize(sizes_); }
  /// `kDynamic` for a size that is not known. Empty if there is no rank.
  Shape sizes() const { return sizes_; }
  bool isStatic() const;
  /// `kDynamic` unless the shape is static and the count fits.
  int64_t elementCount() const;

  bool operator==(const PartialShape& other) const;

 private:
  Shape sizes_;
  bool hasRank_ = false;
};

/// True if the two could be one shape at run time.
bool couldBeSame(PartialShape a, PartialShape b);
/// For messages: "8x?x3", "scalar" or "*".
void appendTo(std::string& out, PartialShape shape);

// Arithmetic on sizes. The answer is `kDynamic` if either is, or if it does not fit.

int64_t sumOfSizes(int64_t a, int64_t b);
int64_t productOfSizes(int64_t a, int64_t b);

}  // namespace irpad
