#pragma once

// A program laid out as one line of steps, in the order in which a device would take them. A call is followed into its
// function, so a value of that function is another tensor at each call. A loop's body and each branch appear once.

#include <optional>
#include <vector>

#include "ir/operation.h"

namespace irpad {

/// The op whose body is the program: the function `main`, else a graph, else the last public function, else `root`.
const Operation& entryOf(const Operation& root);

/// The IR must outlive it, unchanged.
class Execution {
 public:
  /// An index into `tensors()`.
  using Slot = uint32_t;
  static constexpr uint32_t kEntryFrame = 0;

  /// One visit to a region.
  struct Frame {
    uint32_t parent = kEntryFrame;
    /// The op that runs the region.
    const Operation* runner = nullptr;
    /// Null unless the region is a function's body.
    const Operation* function = nullptr;
    /// How often it runs in one run of the program. A loop whose trips are not known counts as one trip.
    double times = 1;
    bool areTimesKnown = true;
  };

  struct Tensor {
    /// For an output of the program, the value that is returned.
    const Value* value;
    uint32_t frame;
    /// Set if it is that result of the entry function, which may be split otherwise than the value.
    std::optional<uint32_t> output = {};
  };

  struct Step {
    const Operation* op;
    uint32_t frame;
    /// False if the op computes its results, and true if the step only hands one value into or out of a region.
    bool isHandover;
    /// Where the op names that value. May be null.
    const OpOperand* handed;
    std::vector<Slot> operands;
    std::vector<Slot> results;
  };

  explicit Execution(const Operation& root);

  const Operation& entry() const { return entry_; }
  std::span<const Frame> frames() const { return frames_; }
  std::span<const Tensor> tensors() const { return tensors_; }
  std::span<const Step> steps() const { return steps_; }
  std::span<const Slot> inputs() const { return inputs_; }
  std::span<const Slot> outputs() const { return outputs_; }
  /// Calls that were not followed, as they are recursive, have no body, or are too many.
  std::span<const Operation* const> unfollowed() const { return unfollowed_; }
  /// True if a compiler has fused some of its ops. A fusion is one step.
  bool hasFusions() const { return hasFusions_; }

 private:
  class Walk;

  const Operation& entry_;
  std::vector<Frame> frames_;
  std::vector<Tensor> tensors_;
  std::vector<Step> steps_;
  std::vector<Slot> inputs_;
  std::vector<Slot> outputs_;
  std::vector<const Operation*> unfollowed_;
  bool hasFusions_ = false;
};

}  // namespace irpad
