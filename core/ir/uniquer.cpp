#include "ir/uniquer.h"

#include <utility>

namespace irpad {

Uniquer::Uniquer() : slots_(256) {}

void Uniquer::insert(uint32_t hash, const Storage& storage) {
  if (++size_ > slots_.size() / 5 * 4) {
    // Doubling is quicker, and growing by half wastes less.
    constexpr size_t kMostDoubled = 65536;
    const size_t count = slots_.size() + (slots_.size() < kMostDoubled ? slots_.size() : slots_.size() / 2);
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(count))) {
      if (slot.storage) place(slot);
    }
  }
  place({hash, &storage});
}

void Uniquer::place(Slot slot) {
  size_t at = home(slot.hash);
  while (slots_[at].storage) at = next(at);
  slots_[at] = slot;
}

std::vector<const Storage*> Uniquer::all() const {
  std::vector<const Storage*> byId(size_);
  for (const Slot slot : slots_) {
    if (slot.storage) byId[slot.storage->id] = slot.storage;
  }
  return byId;
}

}  // namespace irpad
