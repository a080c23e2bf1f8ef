#pragma once

#include <vector>

#include "ir/storage.h"

namespace irpad {

/// The set of a context's types and attributes. A large dictionary is little else, and a general hash set would add
/// half as much again to each of them. So those of one bucket are linked through their own storage.
class Uniquer {
 public:
  Uniquer();

  /// The one with that `Storage::hash` that `matches`, or null.
  template <typename Matches>
  const Storage* find(uint32_t hash, const Matches& matches) const {
    const Storage* storage = buckets_[hash & (buckets_.size() - 1)];
    while (storage && !(storage->hash == hash && matches(*storage))) storage = storage->nextInBucket;
    return storage;
  }
  /// It must be new, and have `size()` for its id.
  void insert(Storage& storage);

  uint32_t size() const { return size_; }
  /// By `Storage::id`.
  std::vector<const Storage*> all() const;

 private:
  void link(Storage& storage);

  /// A power of two.
  std::vector<Storage*> buckets_;
  uint32_t size_ = 0;
};

}  // namespace irpad
