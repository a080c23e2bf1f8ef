#pragma once

// The paths along which shardings can spread through a program: its tensors, and the links between them.

#include <deque>

#include "analysis/sharding/link_rule.h"
#include "analysis/sharding/shardings.h"

namespace irpad {

/// An index into `ShardingFlow::tensors`.
enum class TensorId : uint32_t { None = ~0U };

/// It follows from the IR alone, so one serves any number of propagations. The IR must outlive it, unchanged.
///
/// It is the program as it runs, and not as it is written: a function is there once for each call of it, and a tensor
/// that is made of constants once for each use, since each of those may be split in its own way.
struct ShardingFlow {
  static constexpr uint32_t kNone = ~0U;

  /// One run of a function's body.
  struct Call {
    const Operation* function;
    /// Null, and `kNone`, for a function that nothing calls.
    const Operation* op;
    uint32_t caller;
    std::vector<TensorId> results;
  };

  /// A sharding that the text has.
  struct Source {
    /// Null for the result number `resultIndex` of the function `op`.
    const Value* value;
    const Operation* op;
    uint32_t resultIndex;
    ShardedValue written;
  };

  /// A value with a rank, in one call.
  struct Tensor {
    /// For a function's result, and for what an op makes of its operand on the way in, the value that it is made from.
    const Value* value;
    uint32_t call;
    uint32_t rank;
    /// The tensor that holds its sharding: itself, unless it must be split as another is, in a loop or in a group.
    TensorId holder;
    /// What it starts out with. A closed constraint is the source of its operand too.
    uint32_t source = kNone;
    /// An index into `manualAxes`.
    uint32_t scope = 0;
    /// For the whole of what a manual computation takes or gives: the scope of its body, whose axes it cannot gain.
    uint32_t reservedFor = 0;
    /// The same value in a later call, or for a later use.
    TensorId next = TensorId::None;
    /// True if it can take no more axes than it starts out with, even where its sharding is open.
    bool isFrozen = false;
    /// True for the arguments and results of a function that nothing calls, and of a manual computation.
    bool isAtBoundary = false;
  };

  /// Tensors whose dimensions go together.
  struct Link {
    enum class Kind : uint8_t {
      /// The operands and results of an op, under its rule.
      Op,
      /// The values that flow into one result or argument of an op that runs other code, and then that one.
      Edge,
      /// What a function that nothing calls returns, and then its result.
      Return,
      /// One device's part along the manual axes, and then the whole.
      Manual,
    };

    Kind kind;
    const Operation* op;
    uint32_t call;
    const LinkRule* rule;
    /// Its place in `linked`.
    uint32_t begin;
    uint32_t count;
    /// Which way axes may pass, if the op says so. A reshard lets none pass.
    std::optional<Passage> passage = {};
    /// True if one of its operands has another use too.
    bool sharesOperand = false;
    /// True if the op has no effect, and nothing needs its results.
    bool isDead = false;
  };

  /// An op through which nothing is propagated, for want of knowledge.
  struct Stop {
    enum class Reason : uint8_t { NoRule, UnknownCallee, Recursion, TooManyCalls };

    const Operation* op;
    Reason reason;
    /// Its operands and results, and the arguments of its regions.
    std::vector<TensorId> tensors;
  };

  /// Empty if `root` has no sharding in a notation whose compiler propagates.
  ShardingFlow(const Operation& root, Shardings& written);
  ShardingFlow(const ShardingFlow&) = delete;
  ShardingFlow& operator=(const ShardingFlow&) = delete;
  ~ShardingFlow() = default;

  const Tensor& operator[](TensorId id) const { return tensors[static_cast<size_t>(id)]; }
  /// In the order of the link's rule. One that has no rank is `TensorId::None`.
  std::span<const TensorId> tensorsOf(const Link& link) const {
    return std::span(linked).subspan(link.begin, link.count);
  }
  /// In that call of its function, or else in the first. `TensorId::None` if it has no rank.
  TensorId find(const Value& value, uint32_t call = kNone) const;
  /// In the function's first call.
  TensorId findResult(const Operation& function, size_t index) const;

  std::vector<Call> calls;
  std::vector<Source> sources;
  std::vector<Tensor> tensors;
  /// In the order in which the program runs.
  std::vector<Link> links;
  std::vector<TensorId> linked;
  std::vector<Stop> stops;
  /// The axes that are manual in each scope. There are none in the first.
  std::vector<Axes> manualAxes{1};

 private:
  class Builder;

  std::deque<LinkRule> rules_;
  /// By `Value::id`.
  std::vector<TensorId> firstTensors_;
  HashMap<const Operation*, uint32_t> firstCalls_;
};

/// "'stablehlo.custom_call', for which irpad has no rule"
std::string describeStop(const ShardingFlow::Stop& stop);

}  // namespace irpad
