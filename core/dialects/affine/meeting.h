#pragma once

#include "dialects/affine/dependences.h"
#include "dialects/affine/integer_system.h"

namespace irpad::affine {

/// The pairs of iterations in which two accesses touch the same element, as a system of integers. What is not linear
/// is left out of it, so it may have too many solutions but never too few.
class Meeting {
 public:
  Meeting(const Band& band, Composer& composer, const MemoryAccess& earlier, const MemoryAccess& later);

  /// Keeps the pairs whose distance in loop number `loop` of the band lies in `range`.
  void restrictDistance(size_t loop, Interval range);
  bool mayHappen() const { return system_.mayHaveSolution(); }
  /// A short distance of such a pair, in every loop. Empty if none is found.
  std::vector<int64_t> findDistance() const;
  /// True if all subscripts are in the system.
  bool isExact() const { return isExact_; }

 private:
  using Row = IntegerSystem::Row;

  /// One of the two iterations.
  struct Side {
    HashMap<const Value*, size_t> values;
    HashMap<Handle, size_t> quotients;
  };

  void addLoopsAround(const Operation& op, Side& side);
  /// Adds `factor` times `expr` to `row`. False if it is not linear.
  bool add(Row& row, AffineExpr expr, int64_t factor, Side& side);
  size_t unknownFor(const Value& value, Side& side);
  /// Of `dividend floordiv divisor`. 0 if that is not linear.
  size_t quotientOf(AffineExpr dividend, int64_t divisor, Side& side);

  const Band* band_;
  Composer* composer_;
  IntegerSystem system_;
  /// The values from outside the band, which both iterations share.
  HashMap<const Value*, size_t> shared_;
  /// For each loop of the band, the unknowns of its counter in the earlier and in the later iteration.
  std::vector<std::array<size_t, 2>> counters_;
  bool isExact_ = false;
};

}  // namespace irpad::affine
