#include "semantics/partial_shape.h"

#include <algorithm>

namespace irpad {

bool PartialShape::isStatic() const { return hasRank_ && std::count(sizes_.begin(), sizes_.end(), kDynamic) == 0; }

int64_t PartialShape::elementCount() const {
  int64_t count = hasRank_ ? 1 : kDynamic;
  for (const int64_t size : sizes_) count = productOfSizes(count, size);
  return count;
}

bool PartialShape::operator==(const PartialShape& other) const {
  return hasRank_ == other.hasRank_ &&
         std::equal(sizes_.begin(), sizes_.end(), other.sizes_.begin(), other.sizes_.end());
}

bool couldBeSame(PartialShape a, PartialShape b) {
  return !a.hasRank() || !b.hasRank() || haveCompatibleShapes(a.sizes(), b.sizes());
}

void appendTo(std::string& out, PartialShape shape) {
  if (shape.rank() == 0) out += shape.hasRank() ? "scalar" : "*";
  for (const int64_t& size : shape.sizes()) {
    if (&size != shape.sizes().data()) out += 'x';
    size == kDynamic ? appendTo(out, '?') : appendTo(out, size);
  }
}

int64_t sumOfSizes(int64_t a, int64_t b) {
  int64_t sum = 0;
  return a < 0 || b < 0 || __builtin_add_overflow(a, b, &sum) ? kDynamic : sum;
}

int64_t productOfSizes(int64_t a, int64_t b) {
  int64_t product = 0;
  return a < 0 || b < 0 || __builtin_mul_overflow(a, b, &product) ? kDynamic : product;
}

}  // namespace irpad
