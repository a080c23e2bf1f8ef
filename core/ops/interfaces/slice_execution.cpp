#include "ops/interfaces/slice_execution.h"

#include "builtin/strides.h"
#include "semantics/partial_shape.h"

namespace irpad {
namespace {

struct RunBox {
  std::vector<int64_t> offsets;
  std::vector<int64_t> sizes;
  std::vector<int64_t> strides;
};

std::optional<RunBox> boxWithin(Activation& run, const SliceOp& slice, Shape whole) {
  RunBox box{integersOf(run, slice.offsets), integersOf(run, slice.sizes), integersOf(run, slice.strides)};
  for (size_t i = 0; i < whole.size(); ++i) {
    const int64_t first = box.offsets[i];
    const int64_t size = box.sizes[i];
    if (size < 0) return run.fail(RunFault::Undefined) << "has the size " << size << " in dimension " << i;
    // A single element takes no step, however large.
    if (size <= 1) box.strides[i] = std::clamp<int64_t>(box.strides[i], INT32_MIN, INT32_MAX);
    const int64_t last = Strides::sum(first, Strides::product(std::max<int64_t>(size - 1, 0), box.strides[i]));
    if (std::min(first, last) >= 0 && (size == 0 ? first <= whole[i] : std::max(first, last) < whole[i])) continue;
    const Report report = run.fail(RunFault::OutOfBounds) << "is out of bounds in dimension " << i << ": it takes "
                                                          << counted(size, "element") << " from index " << first;
    if (box.strides[i] != 1) report << " in steps of " << box.strides[i];
    return report << ", but there " << (whole[i] == 1 ? "is " : "are ") << whole[i] << ", counted from 0";
  }
  return box;
}

std::vector<int64_t> withoutDropped(const SliceOp& slice, std::vector<int64_t> all) {
  const std::vector<bool> dropped = *slice.dropped();
  size_t dimension = 0;
  std::erase_if(all, [&](int64_t) { return dropped[dimension++]; });
  return all;
}

}  // namespace

std::vector<int64_t> integersOf(const Activation& run, const IndexList& list) {
  std::vector<int64_t> integers;
  for (const MixedIndex& entry : list) integers.push_back(entry.value ? run.integer(*entry.value) : entry.number);
  return integers;
}

std::optional<Datum> extractSlice(Activation& run, const SliceOp& slice, const Datum& whole) {
  const std::optional<RunBox> box = boxWithin(run, slice, whole.shape());
  if (!box) return std::nullopt;
  const std::vector<int64_t> shape = withoutDropped(slice, box->sizes);
  if (const Buffer* buffer = whole.buffer()) {
    const Strides view = Strides{buffer->offset, buffer->strides}.sliced(box->offsets, box->strides);
    return Buffer{buffer->allocation, buffer->elementType, view.offset, shape, withoutDropped(slice, view.steps)};
  }
  if (!run.hasRoomFor(whole.tensor()->elementType(), shape) || !run.spend(countOf(shape))) return std::nullopt;
  const auto cut = [&](const Tensor& all) {
    return kernels::slice(all, box->offsets, box->sizes, box->strides).reshaped(shape);
  };
  return Datum(cut(*whole.tensor()), whole.holes() ? std::optional(cut(*whole.holes())) : std::nullopt);
}

std::optional<Datum> insertSlice(Activation& run, const SliceOp& slice, Datum whole) {
  const std::optional<RunBox> box = boxWithin(run, slice, whole.shape());
  if (!box) return std::nullopt;
  const Datum& part = run[slice.inserted->get()];
  if (const std::vector<int64_t> shape = withoutDropped(slice, box->sizes); !std::ranges::equal(shape, part.shape())) {
    return run.fail(RunFault::Undefined) << "inserts a tensor of the shape " << PartialShape(part.shape())
                                         << ", but its sizes say " << PartialShape(Shape(shape));
  }
  return changeElements(run, std::move(whole), part, [&](Tensor& all, const Tensor& some) {
    kernels::updateSlice(all, some.reshaped(box->sizes), box->offsets, box->strides);
  });
}

std::optional<Datum> changeElements(Activation& run, Datum whole, const Datum& part,
                                    FunctionRef<void(Tensor& whole, const Tensor& part)> change) {
  if (!run.hasRoomFor(whole.tensor()->elementType(), whole.shape())) return std::nullopt;
  const auto holesOf = [&](const Datum& datum) {
    return datum.holes() ? *datum.holes() : Tensor::zeros(IntegerType::get(run.op().context(), 1), datum.shape());
  };
  Tensor elements = *whole.tensor();
  std::optional<Tensor> holes = whole.holes() || part.holes() ? std::optional(holesOf(whole)) : std::nullopt;
  whole = {};
  const char* const before = elements.bytes().data();
  change(elements, *part.tensor());
  if (holes) change(*holes, holesOf(part));
  if (!run.spend(elements.bytes().data() == before ? part.tensor()->count() : elements.count())) return std::nullopt;
  return Datum(std::move(elements), std::move(holes));
}

}  // namespace irpad
