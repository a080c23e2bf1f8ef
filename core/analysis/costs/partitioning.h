#pragma once

// How one op's work is shared out among devices. Each factor of its dimension rule is given some mesh axes, and then
// every device can work on its own part, provided that the tensors are split as those factors are.

#include "ops/interfaces/sharding.h"
#include "semantics/dimension_rule.h"

namespace irpad {

/// An operand or a result, as it is split before the op is looked at.
struct GivenTensor {
  const Sharding* sharding;
  /// The size of all of it.
  double bytes;
};

struct Partitioning {
  /// The elements of a dimension that is split move along it, so that some go to another device.
  struct Shift {
    size_t operand;
    size_t dimension;
    Axes axes;
    /// What goes, as a share of a device's part of the operand.
    double share;
  };

  /// For each operand, how the op needs it. Then for each result, how the op leaves it, which may be as a partial sum.
  std::vector<Sharding> tensors;
  std::vector<Shift> shifts;
};

/// `given` has the rule's tensors, all on one mesh. The choice is that of XLA's partitioner in the usual cases: a sum
/// stays split where its operands agree, and otherwise the operands give way to the result.
Partitioning partition(const DimensionRule& rule, std::span<const GivenTensor> given);

/// True if the op needs all of that dimension on one device, or some of it in a way that no split suits.
bool needsWhole(const DimensionRule& rule, size_t tensor, size_t dimension);

}  // namespace irpad
