#pragma once

#include "dialects/bufferization/conflicts.h"

namespace irpad::bufferization {

/// Pairs of a read and a write that one run of the pass compares. After that, every write gets a copy.
inline constexpr int64_t kMaxComparisons = 20'000'000;

/// Why an operand does not work in place.
struct Copy {
  enum class Cause : uint8_t {
    /// `write` would change what `read` needs.
    Conflict,
    /// `write` would change the value `readOnly`.
    ReadOnly,
    /// The threads of `loop` would all do `write`.
    Race,
    /// A loop yields it, and it is not in the memory that the turn was given.
    Yielded,
    /// The option `copy-before-write`.
    Asked,
    Limit,
  };

  Cause cause;
  const OpOperand* write = nullptr;
  const OpOperand* read = nullptr;
  const Value* readOnly = nullptr;
  const Operation* loop = nullptr;
  /// False if new memory is enough, because nothing reads what is in the old.
  bool needsContents = true;
};

/// Decides which operands work in place. It goes from the last op to the first, as MLIR does. Each operand that works
/// in place joins its value and its results into one set, which may share memory and has no conflict within it.
class InPlaceAnalysis {
 public:
  InPlaceAnalysis(TensorUses& uses, bool copiesBeforeWriting)
      : uses_(uses), conflicts_(uses), copiesBeforeWriting_(copiesBeforeWriting) {}

  /// `ops` are those of one function, each after the ops in its regions.
  void decide(std::span<Operation* const> ops);
  FunctionSummary summarize(const Operation& function);

  /// Null if the operand works in place.
  const Copy* copyOf(const OpOperand& operand) const;
  /// True if the two are sure to be the very same memory.
  bool areEquivalent(const Value& a, const Value& b) const { return &originOf(a) == &originOf(b); }
  bool staysInItsMemory(const Carried& carried) const {
    return carried.argument && areEquivalent(carried.yielded->get(), *carried.argument);
  }

 private:
  struct AliasSet {
    std::vector<const Value*> values;
    std::vector<const OpOperand*> reads;
    /// Only those that are in place.
    std::vector<const OpOperand*> writes;
    const Value* readOnly = nullptr;
  };

  AliasSet& setOf(const Value& value);
  std::optional<Copy> findObstacle(const OpOperand& operand);
  std::optional<Copy> findConflict(std::span<const OpOperand* const> reads, std::span<const OpOperand* const> writes);
  void join(const Value& a, const Value& b);
  void joinResultsOfCall(const Operation& op);
  void workInPlace(const OpOperand& operand);
  void addCopy(const OpOperand& operand, Copy copy);
  void findEquivalents(const Operation& op);
  bool isOwnTo(const Block& body, const Carried& carried);
  const Value& originOf(const Value& value) const;

  TensorUses& uses_;
  Conflicts conflicts_;
  bool copiesBeforeWriting_;
  int64_t comparisons_ = 0;
  std::deque<AliasSet> sets_;
  HashMap<const Value*, AliasSet*> setOf_;
  HashMap<const OpOperand*, Copy> copies_;
  /// The first value that was the same memory, for those that are not the first.
  HashMap<const Value*, const Value*> origins_;
};

}  // namespace irpad::bufferization
