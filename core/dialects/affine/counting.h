#pragma once

// What the passes on loops share: how often a loop turns, and how to make one.

#include "dialects/affine/composer.h"

namespace irpad::affine {

/// How an `affine.for` counts, in the terms of one `Composer`. The step is positive.
struct Count {
  Exprs lower;
  Exprs upper;
  int64_t step = 1;

  static Count of(ForOp loop, Composer& composer) {
    Exprs lower = composer.exprsOf(loop.lower());
    return {std::move(lower), composer.exprsOf(loop.upper()), loop.step()};
  }

  /// It turns as often as the least of these says, or not at all if that is negative. None if it has several lower
  /// bounds.
  Exprs turns() const;
  std::optional<uint64_t> constantTurns() const;
  /// True if the number of turns is always a multiple of `factor`.
  bool turnsInGroupsOf(int64_t factor) const;
};

/// A loop with the attributes and the types of `model`, whose region is empty.
Operation& buildLoopLike(const Builder& builder, ForOp model, const BoundMap& lower, const BoundMap& upper,
                         int64_t step, const Values& initial);

}  // namespace irpad::affine
