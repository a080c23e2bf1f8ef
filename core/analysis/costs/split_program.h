#pragma once

// An execution, with how each of its tensors is split and how much of it one device holds.

#include "analysis/costs/execution.h"
#include "analysis/sharding/propagation.h"
#include "ops/interfaces/runtime.h"
#include "ops/shapes/shape_inference.h"

namespace irpad {

/// None unless the type is a tuple, in whichever dialect.
std::vector<Type> tupleItemsOf(Type type);

/// All that it is given must outlive it, unchanged.
class SplitProgram {
 public:
  using Slot = Execution::Slot;

  /// Its sharding is null if that is not known.
  struct Part : ShardedValue {
    /// On one device. Nothing if it is not known.
    std::optional<double> bytes;
    /// The same tensor in the propagation's terms.
    TensorId flowing = TensorId::None;

    bool isScalar() const { return !shape || shape->empty(); }
    /// Nothing if a size is not known.
    std::optional<double> bytesWhen(const Sharding& split) const;
    std::optional<double> wholeBytes() const { return bytesWhen({}); }
  };

  SplitProgram(Operation& root, Shardings& written, const Propagation& propagation);

  const Operation& root() const { return root_; }
  const Execution& execution() const { return execution_; }
  const Propagation& propagation() const { return propagation_; }
  Shardings& written() const { return written_; }
  const Part& operator[](Slot tensor) const { return parts_[tensor]; }

  /// The first that has axes. Null if there is none.
  const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
  /// True if a compiler has shared out the work already. Each type is then that of one device's part, and every
  /// collective is written.
  bool isPartitioned() const { return isPartitioned_; }
  /// What the value's type takes.
  std::optional<double> bytesOf(const Value& value) const;
  /// The sharding that the text has on the tensor itself.
  std::optional<ShardedValue> writtenFor(Slot tensor) const;
  /// True if the step's one result is its one operand, though perhaps split another way.
  bool passesOn(const Execution::Step& step) const;
  /// How such a step needs its operand, and the tensor whose sharding that is. Null if it is not known.
  std::pair<std::shared_ptr<const Sharding>, TensorId> demandOf(const Execution::Step& step) const;

 private:
  void findFlowingTensors();
  void describe(Slot tensor);

  const Operation& root_;
  Shardings& written_;
  const Propagation& propagation_;
  Execution execution_;
  FactSource facts_;
  const Runtime* runtime_;
  /// Only for a runtime.
  std::optional<InferredShapes> shapes_;
  std::vector<Part> parts_;
  /// For an argument of a manual computation: the tensor that it is a part of.
  HashMap<TensorId, TensorId> wholes_;
  std::shared_ptr<const Mesh> mesh_;
  bool isPartitioned_;
};

}  // namespace irpad
