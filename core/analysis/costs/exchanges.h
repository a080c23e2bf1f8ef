#pragma once

// Every time that the devices of a program exchange tensors: where the text says so, and where a compiler will have to.

#include "analysis/costs/split_program.h"
#include "ops/interfaces/collective.h"

namespace irpad {

struct Exchange {
  enum class Reason : uint8_t {
    /// The op is a collective. All the others are predictions.
    Written,
    /// The op sums along a dimension that is split.
    PartialSum,
    /// The op needs all of a dimension that is split.
    NeedsWhole,
    /// The op moves elements along a dimension that is split.
    Shift,
    /// The operand is not split as the op's other tensors are.
    Operand,
    /// The op leaves its result split otherwise than that is to be.
    Result,
    /// The op asks for the tensor in another sharding, or hands it to a region or a caller that does.
    Demand,
  };

  /// As HLO spells it.
  std::string_view kind;
  Reason reason = Reason::Written;
  const Operation* op = nullptr;
  /// The operand that is sent. Null if a result is, or all that a written one has.
  const OpOperand* use = nullptr;
  /// Of its results on one device, each time that it runs.
  std::optional<double> bytes;
  /// See `Execution::Frame`.
  double times = 1;
  bool areTimesKnown = true;
  /// The mesh axes along which it happens. None if they are not known.
  std::shared_ptr<const Mesh> mesh;
  Axes axes;
  /// The tensor. Either may have a null sharding, if it cannot be said.
  ShardedValue before;
  ShardedValue after;

  // For a prediction.

  Execution::Slot tensor = 0;
  /// The first and the last step that it serves.
  uint32_t step = 0;
  uint32_t lastStep = 0;
  /// The room that it takes besides that of the program's own tensors.
  double copyBytes = 0;
  /// The tensor and dimension that give the reason: what is summed over or needed whole, or takes the axis away.
  std::optional<std::pair<Execution::Slot, size_t>> about;

  bool isPredicted() const { return reason != Reason::Written; }
  /// A sum is the price of splitting at all. The other predictions come of shardings that disagree.
  bool isResharding() const { return isPredicted() && kind != "all-reduce"; }
  double bytesOfRun() const { return bytes.value_or(0) * times; }
};

struct Exchanges {
  /// In the order of the text for those that are written, and then in that of the steps.
  std::vector<Exchange> all;
  /// Ops that have a split tensor, but of which nothing can be predicted: they have no dimension rule, or it is not
  /// known how their other tensors are split.
  std::vector<const Operation*> unpredicted;
};

/// A tensor that several ops need in the same sharding is sent once.
Exchanges findExchanges(const SplitProgram& program);

/// The first half of that.
std::vector<Exchange> findWrittenExchanges(const SplitProgram& program);

}  // namespace irpad
