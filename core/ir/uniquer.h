#pragma once

#include <deque>
#include <vector>

#include "ir/storage.h"

namespace irpad {

/// The set of a context's types and attributes. A large dictionary is little else, and a general hash set would add
/// half as much again to each of them. So a slot of this one is a single word: an id, and enough of the hash that a
/// search seldom has to look at the wrong object, which in a large set would miss the cache.
class Uniquer {
 public:
  Uniquer() : slots_(kLeastSlots) {}

  /// The one with that hash that `matches`, or null.
  template <typename Matches>
  const Storage* find(uint32_t hash, const Matches& matches) const {
    for (size_t at = homeOf(hash % Storage::kHashCount); !slots_[at].isEmpty(); at = after(at)) {
      if (slots_[at].tag == tagOf(hash) && matches(*all_[slots_[at].id])) return all_[slots_[at].id];
    }
    return nullptr;
  }
  /// It must be new. This gives it its id.
  void insert(Storage& storage, uint32_t hash);

  /// By `Storage::id`.
  const std::deque<const Storage*>& all() const { return all_; }

 private:
  static constexpr size_t kLeastSlots = 512;
  static constexpr uint32_t kNoId = (1 << Storage::kIdBits) - 1;

  struct Slot {
    uint32_t id : Storage::kIdBits = kNoId;
    uint32_t tag : Storage::kTagBits = 0;

    bool isEmpty() const { return id == kNoId; }
  };

  static uint32_t tagOf(uint32_t hash) { return hash >> (32 - Storage::kTagBits); }
  size_t homeOf(uint64_t storageHash) const { return storageHash * slots_.size() / Storage::kHashCount; }
  size_t after(size_t at) const { return at + 1 == slots_.size() ? 0 : at + 1; }
  void place(const Storage& storage);

  std::vector<Slot> slots_;
  std::deque<const Storage*> all_;
};

}  // namespace irpad
