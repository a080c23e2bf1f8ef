#include "support/arena.h"

#include <algorithm>

namespace irpad {

struct alignas(16) Arena::Slab {
  Slab* previous;
};

Arena::~Arena() {
  while (slabs_) ::operator delete(std::exchange(slabs_, slabs_->previous), std::align_val_t{alignof(Slab)});
}

void* Arena::allocateInNewSlab(size_t size) {
  constexpr size_t kLargestSlab = size_t{256} * 1024;
  slabSize_ = std::min(slabSize_ * 2, kLargestSlab);
  // A large object gets a slab of its own, and small ones go on filling the current slab.
  const bool large = size > slabSize_ / 4;
  slabs_ =
      new (::operator new(sizeof(Slab) + (large ? size : slabSize_), std::align_val_t{alignof(Slab)})) Slab{slabs_};
  auto* start = reinterpret_cast<std::byte*>(slabs_ + 1);
  if (!large) {
    next_ = start + size;
    available_ = slabSize_ - size;
  }
  return start;
}

}  // namespace irpad
