#include "ir/uniquer.h"

#include <cstdlib>
#include <utility>

namespace irpad {

void Uniquer::insert(Storage& storage, uint32_t hash) {
  // The longest text that is read cannot hold this many.
  if (all_.size() == kNoId) std::abort();
  storage.id = all_.size();
  storage.hash = hash % Storage::kHashCount;
  storage.tag = tagOf(hash);
  all_.push_back(&storage);
  if (all_.size() < slots_.size() / 5 * 4) return place(storage);

  // The old slots go first, so that the two are never in memory together.
  const size_t count = std::exchange(slots_, {}).size() / 2 * 3;
  slots_.resize(count);
  for (const Storage* each : all_) place(*each);
}

void Uniquer::place(const Storage& storage) {
  size_t at = homeOf(storage.hash);
  while (!slots_[at].isEmpty()) at = after(at);
  slots_[at] = {storage.id, storage.tag};
}

}  // namespace irpad
