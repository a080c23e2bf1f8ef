#pragma once

// What an op does with the dimensions of its tensors. An einsum string, linalg's indexing maps and Shardy's sharding
// rule all say this same thing: each dimension is made of *factors*, and tensors meet where they share one. A matrix
// product is `(i k, k j) -> (i j)`.

#include <optional>
#include <string>
#include <vector>

#include "semantics/partial_shape.h"

namespace irpad {

/// One loop of an op's work.
enum class Factor : uint32_t {};

enum class FactorRole : uint8_t {
  /// Each index is worked out apart from the others, and stays where it is.
  Parallel,
  /// Its elements are combined, so no result has it.
  Reduced,
  /// Elements move along it, so its dimensions may differ in size: a slice, a pad or a sliding window.
  Shifted,
  /// Any of its elements may be needed for any other: a sort, a softmax or a lookup by index.
  Whole,
};

/// What a fault is about: a tensor, one of its dimensions, or an attribute.
struct RulePlace {
  static constexpr size_t kNoTensor = SIZE_MAX;
  static constexpr int64_t kAllDimensions = -1;

  /// The operands count first, and then the results.
  size_t tensor = kNoTensor;
  int64_t dimension = kAllDimensions;
  std::string_view attribute = {};
  /// Of an attribute that has several.
  std::string_view field = {};
};

/// Stands for an element of a constant that is not known.
inline constexpr int64_t kUnknownValue = INT64_MIN;

/// Integers that steer an op, such as its axes. They come from an attribute or from a constant operand.
struct RuleArgument {
  std::vector<int64_t> values;
  RulePlace place = {};

  int64_t size() const { return std::ssize(values); }
  int64_t operator[](size_t index) const { return values[index]; }
  bool isKnown() const;
};

/// The ways in which an op can break its rule. They combine into sets.
enum class ShapeFaults : uint8_t {
  None = 0,
  /// An operand has the wrong number of dimensions.
  Rank = 1,
  /// Two sizes that must agree do not.
  Clash = 2,
  /// A `RuleArgument` makes no sense for the operands.
  Argument = 4,
  /// A result is written with another shape than the rule gives it.
  Result = 8,
  /// A clash of two sizes that are summed over, which has no bearing on the results.
  Sum = 16,
  All = 31,
};

constexpr ShapeFaults operator|(ShapeFaults a, ShapeFaults b) {
  return static_cast<ShapeFaults>(static_cast<uint8_t>(a) | static_cast<uint8_t>(b));
}

constexpr ShapeFaults allBut(ShapeFaults faults) {
  return static_cast<ShapeFaults>(static_cast<uint8_t>(ShapeFaults::All) & ~static_cast<uint8_t>(faults));
}

struct ShapeFault {
  ShapeFaults kind = ShapeFaults::None;
  /// Its code, and a message that follows the op's name.
  Diagnostic diagnostic;
  RulePlace place;
  /// What `place` is at odds with, if anything.
  RulePlace other;
  /// True if the real system's verifier lets it pass.
  bool isTolerated = false;
};

/// What sort of op a rule is of, where its factors alone do not tell.
enum class RuleKind : uint8_t {
  Other,
  Product,
  Convolution,
  Window,
  Reduction,
  Along,
  Broadcast,
  Tiling,
  Transposition,
  Reshape,
  Slice,
  Update,
  Pad,
  Split,
  Stack,
  Concatenation,
  Unstack,
  Gather,
  Scatter,
};

struct ElementRun;
struct RuleDetails;

/// The factors of one op. A function of semantics/families.h states them, and as it does so the sizes are checked and
/// the results' shapes fall out. Only the first fault is kept, and after it the rest means nothing.
class DimensionRule {
 public:
  /// A dimension has a factor. One with several has a link for each, the major one first.
  struct Link {
    size_t tensor;
    int64_t dimension;
    Factor factor;
  };

  virtual ~DimensionRule() = default;

  // The tensors. A rule is used for op after op, and keeps its memory.

  void clear();
  /// All operands come before any result.
  void addOperand(PartialShape shape);
  void addResult(PartialShape written);

  size_t operandCount() const { return operandCount_; }
  size_t resultCount() const { return tensorCount_ - operandCount_; }
  /// An operand that is not there has no rank.
  PartialShape operand(size_t index) const { return index < operandCount_ ? tensors_[index].shape() : PartialShape(); }
  int64_t size(size_t operand, int64_t dimension) const { return tensors_[operand].sizes[dimension]; }
  /// As the rule gives it. It has no rank until it is given a dimension, or is said to be a scalar.
  PartialShape result(size_t index) const { return tensors_[operandCount_ + index].shape(); }
  PartialShape writtenResult(size_t index) const { return tensors_[operandCount_ + index].written; }

  // Demands. Each is false after a fault, and also where too little is known to go on.

  /// An operand with no rank is taken to have this one.
  bool needRank(size_t operand, int64_t rank);
  bool needRankAtLeast(size_t operand, int64_t least);
  /// True for an operand with no rank.
  bool needRankAtMost(size_t operand, int64_t most);
  bool needAtLeast(const RuleArgument& argument, int64_t least);
  bool needLength(const RuleArgument& argument, int64_t length, std::string_view why);
  /// The dimension that `axis` names among `rank`. A negative one counts from the end.
  std::optional<int64_t> needAxis(int64_t axis, int64_t rank, RulePlace place);

  // Factors

  Factor newFactor(FactorRole role, int64_t size = kDynamic);
  /// A new factor, which is all of that dimension.
  Factor factorOf(size_t operand, int64_t dimension, FactorRole role = FactorRole::Parallel);
  /// The dimension is that factor too, so the two have one size.
  void join(Factor factor, size_t operand, int64_t dimension);
  /// The same, but a size of 1 stretches to any other, and the dimension then has no factor. `factor` starts at 1.
  void joinOrStretch(Factor factor, size_t operand, int64_t dimension);
  /// The dimension goes along with the factor, whatever its size.
  void follow(Factor factor, size_t operand, int64_t dimension);

  /// Says of a `Shifted` factor that its windows are evenly spread, and that each shares this many elements with the
  /// next. Those are all that one part of it needs from its neighbours.
  void setHalo(Factor factor, int64_t elements) { stateOf(factor).halo = elements; }

  // Results. Each of these adds the next dimension.

  void give(Factor factor, size_t result = 0) { give(factor, sizeOf(factor), result); }
  void give(Factor factor, int64_t size, size_t result);
  /// A dimension that no operand has.
  void giveNew(int64_t size, size_t result = 0) { give(newFactor(FactorRole::Parallel, size), result); }
  /// A dimension of several factors, or of none.
  void giveProduct(std::span<const Factor> factors, int64_t size, size_t result = 0);
  /// Says that the result has a rank, even if it is given no dimension.
  void giveRank(size_t result = 0);

  /// From here on, these faults and no others are ones that the real system's verifier lets pass. So that such a fault
  /// hides no graver one, a rule makes the verifier's demands first.
  void tolerate(ShapeFaults faults) { tolerated_ = faults; }
  /// Begins a message that follows the op's name.
  Report fail(ShapeFaults kind, RulePlace place, RulePlace other = {});
  /// What a message calls a tensor or an attribute.
  virtual std::string nameOf(RulePlace place) const;

  // Details, for a picture of the op. See semantics/rule_details.h. Unless they are asked for, a note does nothing.

  /// For one op. They must outlive the rule's use.
  void recordIn(RuleDetails& details) { details_ = &details; }
  /// Null unless they are asked for.
  RuleDetails* details() const { return details_; }
  /// A family says this before it states a factor. The first to say it is believed.
  void note(RuleKind kind);
  void noteLetter(Factor factor, char letter);
  void noteStretch(Factor factor, size_t operand, int64_t dimension);
  void noteRun(const ElementRun& run);

  // The outcome

  /// Holds the results as they are written against those that were given. Call it once they all are.
  void checkResults();
  /// Null if there is none.
  const ShapeFault* fault() const { return fault_ ? &*fault_ : nullptr; }
  std::span<const Link> links() const { return links_; }
  FactorRole roleOf(Factor factor) const { return factors_[static_cast<size_t>(factor)].role; }
  int64_t sizeOf(Factor factor) const { return factors_[static_cast<size_t>(factor)].size; }
  std::optional<int64_t> haloOf(Factor factor) const { return factors_[static_cast<size_t>(factor)].halo; }
  /// `(i k, k j) -> (i j)`. A dimension of two factors is `ij`, and one with none is its size.
  std::string str() const;

 private:
  struct Tensor {
    std::vector<int64_t> sizes;
    bool hasRank = false;
    PartialShape written;

    PartialShape shape() const { return hasRank ? PartialShape(sizes) : PartialShape(); }
  };
  struct FactorState {
    FactorRole role;
    int64_t size;
    /// The dimension that settled its size.
    RulePlace origin = {};
    std::optional<int64_t> halo = {};
  };

  Tensor& addTensor();
  bool tolerates(ShapeFaults kind) const { return (tolerated_ | kind) == tolerated_; }
  FactorState& stateOf(Factor factor) { return factors_[static_cast<size_t>(factor)]; }
  RulePlace originOf(RulePlace resultDimension) const;

  std::vector<Tensor> tensors_;
  size_t tensorCount_ = 0;
  size_t operandCount_ = 0;
  std::vector<FactorState> factors_;
  std::vector<Link> links_;
  std::optional<ShapeFault> fault_;
  ShapeFaults tolerated_ = ShapeFaults::None;
  RuleDetails* details_ = nullptr;
};

}  // namespace irpad
