#pragma once

#include <cstdint>
#include <vector>

namespace irpad {

/// Many short lists of numbers, which share one block of memory where a vector each would allocate its own.
class FlatLists {
 public:
  explicit FlatLists(size_t listCount) : heads_(listCount, kEnd) {}

  void pushFront(uint32_t list, uint32_t item) {
    if (links_.empty()) links_.reserve(heads_.size());
    links_.push_back({item, heads_[list]});
    heads_[list] = links_.size() - 1;
  }
  void clear(uint32_t list) { heads_[list] = kEnd; }

  template <typename Visit>
  void forEach(uint32_t list, const Visit& visit) const {
    for (uint32_t at = heads_[list]; at != kEnd; at = links_[at].next) visit(links_[at].item);
  }

 private:
  static constexpr uint32_t kEnd = ~0U;
  struct Link {
    uint32_t item;
    uint32_t next;
  };

  std::vector<uint32_t> heads_;
  std::vector<Link> links_;
};

}  // namespace irpad
