#include "ir/uniquer.h"

#include <utility>

namespace irpad {

Uniquer::Uniquer() : buckets_(256) {}

void Uniquer::insert(Storage& storage) {
  link(storage);
  if (++size_ < buckets_.size() * 3 / 2 || buckets_.size() == Storage::kHashCount) return;
  for (Storage* next : std::exchange(buckets_, std::vector<Storage*>(2 * buckets_.size()))) {
    while (next) link(*std::exchange(next, next->nextInBucket));
  }
}

void Uniquer::link(Storage& storage) {
  storage.nextInBucket = std::exchange(buckets_[storage.hash & (buckets_.size() - 1)], &storage);
}

std::vector<const Storage*> Uniquer::all() const {
  std::vector<const Storage*> byId(size_);
  for (const Storage* storage : buckets_) {
    for (; storage; storage = storage->nextInBucket) byId[storage->id] = storage;
  }
  return byId;
}

}  // namespace irpad
