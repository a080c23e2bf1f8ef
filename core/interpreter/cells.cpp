#include "interpreter/cells.h"

#include <algorithm>

namespace irpad {
namespace {

bool isRowMajor(const Buffer& buffer) {
  int64_t stride = 1;
  for (size_t axis = buffer.sizes.size(); axis-- > 0; stride *= buffer.sizes[axis]) {
    if (buffer.sizes[axis] != 1 && buffer.strides[axis] != stride) return false;
  }
  return true;
}

}  // namespace

void forEachPosition(const Buffer& buffer, FunctionRef<void(int64_t position)> visit) {
  std::vector<int64_t> index(buffer.sizes.size());
  int64_t position = buffer.offset;
  for (int64_t left = countOf(buffer.sizes); left > 0; --left) {
    visit(position);
    for (size_t axis = index.size(); axis-- > 0;) {
      if (++index[axis] < buffer.sizes[axis]) {
        position += buffer.strides[axis];
        break;
      }
      position -= (buffer.sizes[axis] - 1) * buffer.strides[axis];
      index[axis] = 0;
    }
  }
}

Cells::Cells(size_t cellBytes, int64_t count)
    : bytes_(cellBytes * count, '\0'), isHole_(count, '\1'), cellBytes_(cellBytes), holeCount_(count) {}

bool Cells::contains(const Buffer& buffer) const {
  if (std::ranges::any_of(buffer.sizes, [](int64_t size) { return size < 0; })) return false;
  if (countOf(buffer.sizes) == 0) return true;
  int64_t first = buffer.offset;
  int64_t last = buffer.offset;
  for (size_t axis = 0; axis < buffer.sizes.size(); ++axis) {
    int64_t reach = 0;
    if (__builtin_mul_overflow(buffer.sizes[axis] - 1, buffer.strides[axis], &reach)) return false;
    int64_t& end = reach < 0 ? first : last;
    if (__builtin_add_overflow(end, reach, &end)) return false;
  }
  return first >= 0 && last < INT64_MAX && fits(ElementLayout(buffer.elementType).elementBytes(), last + 1);
}

bool Cells::isWritten(int64_t position, size_t elementBytes) const {
  if (holeCount_ == 0) return true;
  const size_t begin = position * elementBytes;
  for (size_t cell = begin / cellBytes_; cell * cellBytes_ < begin + elementBytes; ++cell) {
    if (isHole_[cell]) return false;
  }
  return true;
}

std::string_view Cells::at(int64_t position, size_t elementBytes) const {
  return std::string_view(bytes_).substr(position * elementBytes, elementBytes);
}

void Cells::set(int64_t position, std::string_view element, bool isHole) {
  const size_t begin = position * element.size();
  element.copy(&bytes_[begin], element.size());
  if (holeCount_ == 0 && !isHole) return;
  for (size_t cell = begin / cellBytes_; cell * cellBytes_ < begin + element.size(); ++cell) {
    holeCount_ += static_cast<int>(isHole) - isHole_[cell];
    isHole_[cell] = static_cast<char>(isHole);
  }
}

Datum Cells::read(const Buffer& buffer) const {
  const size_t elementBytes = ElementLayout(buffer.elementType).elementBytes();
  const int64_t count = countOf(buffer.sizes);
  std::string elements;
  if (count > 0 && isRowMajor(buffer)) {
    elements.assign(bytes_, buffer.offset * elementBytes, count * elementBytes);
  } else {
    elements.reserve(count * elementBytes);
    forEachPosition(buffer, [&](int64_t position) { elements += at(position, elementBytes); });
  }
  Tensor tensor(buffer.elementType, buffer.sizes, std::move(elements));
  if (holeCount_ == 0) return tensor;
  std::string holes;
  forEachPosition(buffer, [&](int64_t position) { holes += static_cast<char>(!isWritten(position, elementBytes)); });
  return {std::move(tensor), Tensor(IntegerType::get(buffer.elementType.context(), 1), buffer.sizes, std::move(holes))};
}

void Cells::write(const Buffer& buffer, const Datum& contents) {
  size_t next = 0;
  forEachPosition(buffer, [&](int64_t position) {
    set(position, contents.tensor()->at(next), contents.isHole(next));
    ++next;
  });
}

}  // namespace irpad
