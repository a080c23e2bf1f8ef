#pragma once

// Whether two memrefs may share elements.

#include "ir/operation.h"
#include "support/hash_map.h"

namespace irpad::affine {

/// Follows a memref back through views to where its memory is made, and an argument back through every call in the
/// text. What a caller outside the text passes is taken to share nothing, as MLIR takes it.
class Overlaps {
 public:
  explicit Overlaps(const Operation& root) : root_(root) {}

  /// Without the casts, which change no subscript.
  static const Value& uncast(const Value& memRef);
  /// What it is a view of, or else itself.
  static const Value& baseOf(const Value& memRef);
  static bool isAllocation(const Value& memRef);

  bool mayOverlap(const Value& first, const Value& second);
  /// True if its layout may put two of its own elements in one place, as a stride of 0 does.
  bool mayOverlapItself(const Value& memRef);

 private:
  struct Callers {
    std::vector<std::span<OpOperand>> arguments;
    /// The function is named by something that is no plain call.
    bool areUnknown = false;
  };
  using Pair = std::array<const Value*, 2>;

  /// Null unless `value` is an argument of a function.
  const Callers* callersOf(const Value& value);
  void findCallers();
  /// True if they may overlap. Otherwise they do not, if no pair that it adds to `pending` does.
  bool compare(Pair pair, std::vector<Pair>& pending);

  const Operation& root_;
  /// By the function's name.
  std::optional<HashMap<std::string_view, Callers>> callers_;
  /// What earlier searches have found to be harmless.
  HashSet<Pair> apart_;
  HashSet<const Value*> plain_;
};

}  // namespace irpad::affine
