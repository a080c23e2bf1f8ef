#pragma once

#include <vector>

#include "ir/storage.h"

namespace irpad {

/// The set of a context's types and attributes. A large constant dictionary is little else, and a general hash set
/// would add half as much again to each of them.
class Uniquer {
 public:
  Uniquer();

  /// The one with that hash that `matches`, or null.
  template <typename Matches>
  const Storage* find(uint32_t hash, const Matches& matches) const {
    for (size_t at = home(hash); slots_[at].storage; at = next(at)) {
      if (slots_[at].hash == hash && matches(*slots_[at].storage)) return slots_[at].storage;
    }
    return nullptr;
  }
  /// It must be new, and have `size()` for its id.
  void insert(uint32_t hash, const Storage& storage);

  uint32_t size() const { return size_; }
  /// By `Storage::id`.
  std::vector<const Storage*> all() const;

 private:
  struct Slot {
    uint32_t hash = 0;
    const Storage* storage = nullptr;
  };

  size_t home(uint32_t hash) const { return uint64_t{hash} * slots_.size() >> 32; }
  size_t next(size_t at) const { return at + 1 == slots_.size() ? 0 : at + 1; }
  void place(Slot slot);

  std::vector<Slot> slots_;
  uint32_t size_ = 0;
};

}  // namespace irpad
