#pragma once

// One step of propagation. The axes that split each dimension of a link's tensors are shared out among the dimension's
// factors; each factor then offers its axes to the other tensors that have it; and the dimensions are put together
// again.

#include "analysis/sharding/link_rule.h"
#include "ops/interfaces/sharding.h"

namespace irpad {

/// The axes that one tensor has along one factor.
struct FactorAxes {
  Axes axes;
  /// What is left of the dimension's axes, if the next does not divide this factor. Later factors then have none.
  Axes overflow;
  /// True if it can take more.
  bool isOpen = false;
  /// True for the minor factor of its dimension, which takes axes whether they divide it or not.
  bool isLast = false;
};

/// Fills in one of `shares` for each of `parts`, which are those of one tensor. A null `sharding` is open and empty.
void shareAmongFactors(const LinkRule& rule, std::span<const LinkRule::Part> parts, const Sharding* sharding,
                       std::span<FactorAxes> shares);

/// True if the tiles of `whole` can be had by cutting those of `start` further, or are the same.
bool isPrefix(const Axes& start, const Axes& whole);

/// Ends the list before it would cut that size unevenly.
void keepDividing(Axes& axes, int64_t size);

/// Keeps its memory from one step to the next.
class FactorStep {
 public:
  /// A dimension of a tensor that has come to have more axes.
  struct Growth {
    uint32_t tensor;
    uint32_t dimension;
    Axes axes;
  };

  /// `shardings` has one for each of the rule's tensors, which may be null, and `passages` one for each factor. The
  /// answer is in the order of the tensors, and lasts until the next step.
  std::span<const Growth> take(const LinkRule& rule, std::span<const Sharding* const> shardings,
                               std::span<const Passage> passages);
  /// The tensor that gave `axis` to a dimension of another in the last step.
  uint32_t giverOf(const Growth& growth, AxisRef axis) const;

 private:
  /// What one factor offers.
  struct Offer {
    Axes axes;
    /// False once two tensors have been found to disagree.
    bool mayLengthen = true;
    /// The largest tensor that has the axes, and its size.
    uint32_t giver = 0;
    double weight = -1;
  };

  bool gatherOffers(std::span<const Passage> passages);
  void findGivers();
  bool isStronger(const Offer& a, const Offer& b) const;
  void offerTo(uint32_t tensor, const Sharding* sharding);
  Axes fit(const LinkRule::Part& part, std::span<const LinkRule::Part> siblings, const Sharding* sharding) const;
  void joinDimensions(std::span<const LinkRule::Part> parts, const Sharding* sharding);
  FactorAxes& shareOf(const LinkRule::Part& part) { return shares_[&part - rule_->parts.data()]; }
  const FactorAxes& shareOf(const LinkRule::Part& part) const { return shares_[&part - rule_->parts.data()]; }

  const LinkRule* rule_ = nullptr;
  std::vector<FactorAxes> shares_;
  std::vector<Offer> offers_;
  std::vector<const LinkRule::Part*> takers_;
  std::vector<Growth> growths_;
};

}  // namespace irpad
