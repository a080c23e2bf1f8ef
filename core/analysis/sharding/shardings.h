#pragma once

// How a document's values are split over devices, in whatever notation, and how to say so.

#include "ops/interfaces/sharding.h"

namespace irpad {

/// One step of what devices must do to go from one sharding to another.
struct Collective {
  /// In the order that they would be done. A slice alone sends nothing: each device drops what it no longer needs.
  enum class Kind : uint8_t { Slice, ReduceScatter, AllReduce, AllToAll, Permute, AllGather, Move };

  Kind kind;
  /// The mesh axes along which it happens. None if they have no names worth giving.
  std::vector<std::string> axes;
  /// The same, in any case. Those of a slice are of the later sharding's mesh, and all others of the earlier one's.
  Axes refs = {};
};

/// None if every device already holds what it should.
std::vector<Collective> communication(const Sharding& from, const Sharding& to);
/// "all-gather"
std::string_view collectiveName(Collective::Kind kind);
/// "all-reduce over model, then all-gather over batch"
std::string describeCommunication(std::span<const Collective> steps);

/// For the graph: "[batch, *]", "replicated", "device 2".
std::string shardingLabel(const Sharding& sharding);
/// "Rows split over batch, columns whole; copied along model."
std::string shardingSentence(const Sharding& sharding, size_t rank);
/// "rows", "columns", "dimension 2"
std::string dimensionName(size_t dimension, size_t rank);

/// Answers on demand. The IR and its text must outlive it, unchanged.
class Shardings {
 public:
  Shardings(const Context& context, std::string_view text);

  /// False if the IR plainly has none. It takes far less time than to ask about each value.
  bool mayHaveAny() const;
  /// Nothing if it is unknown, which is not to say that the value is replicated.
  std::optional<ShardedValue> of(const Value& value);
  std::optional<ShardedValue> ofResult(const Operation& function, size_t index);
  /// What it takes to bring the operand into the sharding that its op gives it. None if either is unknown.
  std::vector<Collective> communicationAt(const OpOperand& use);
  /// Null if the op does not say.
  std::shared_ptr<const Sharding> wantedBy(const OpOperand& use);
  /// What an attribute or a type of `user` spells on its own. It has no shape and no range.
  std::optional<ShardedValue> spelledBy(Handle written, const Operation& user);

  // For propagation: see `ShardingInterface`.

  /// What is written on the value itself, and not on what it goes to or comes from.
  std::optional<ShardedValue> ownOf(const Value& value);
  ShardingRole roleOf(const Operation& op);
  bool statesRule(const Operation& op, DimensionRule& rule) const;

  ShardingScope& scope() { return scope_; }

 private:
  std::optional<ShardedValue> writtenFor(const Value& value);

  const Context& context_;
  std::vector<const ShardingInterface*> notations_;
  ShardingScope scope_;
  /// Of the values that `communicationAt` has met. To find one may take a look at all the value's uses.
  HashMap<const Value*, std::shared_ptr<const Sharding>> operands_;
};

}  // namespace irpad
