#pragma once

#include <vector>

#include "ir/operation.h"
#include "support/hash_map.h"

namespace irpad {

/// True if order has no meaning in `region`. That of an unknown op might be such a region if it has a single block.
bool mayBeGraphRegion(const Region& region);

/// Answers whether control must pass one block to reach another. It analyses each region on first use, so it must not
/// outlive a change to the branches.
class Dominance {
 public:
  /// From the entry of its own region.
  bool isReachable(const Block& block);
  /// Both are in one region. A block dominates itself, and every block that cannot be reached.
  bool dominates(const Block& dominator, const Block& block);
  /// The reachable blocks, each directly followed by all those that it dominates.
  std::vector<Block*> inTreeOrder(const Region& region);
  /// True if `value` has been defined whenever `user` runs.
  bool isAvailable(const Value& value, const Operation& user);

 private:
  /// A block's subtree of the dominator tree has the numbers [number, number + size). The size is 0 if it is
  /// unreachable.
  struct Node {
    uint32_t number = 0;
    uint32_t size = 0;
  };

  Node node(const Block& block);
  void analyse(const Region& region);

  /// Not a table by id, which would cost a pass on one function as much as the whole module.
  HashMap<const Block*, Node> nodes_;
};

}  // namespace irpad
