#include "dialects/shaped/execution.h"

#include "dialects/shaped/reshapes.h"
#include "semantics/partial_shape.h"

namespace irpad::shaped {
namespace {

/// The stride of a dimension with one element means nothing, and nor does any in a buffer with no element.
bool hasStrides(const Buffer& buffer, const Strides& wanted) {
  const auto fits = [](int64_t number, int64_t promised) {
    return promised == Strides::kUnknown || number == promised;
  };
  for (size_t i = 0; i < buffer.sizes.size(); ++i) {
    if (buffer.sizes[i] > 1 && !fits(buffer.strides[i], wanted.steps[i])) return countOf(buffer.sizes) == 0;
  }
  return fits(buffer.offset, wanted.offset) || countOf(buffer.sizes) == 0;
}

/// Gives the elements of operand 0 with that shape. `strides` are those of the result, if it is a buffer.
void giveReshaped(Activation& run, std::vector<int64_t> shape, std::vector<int64_t> strides) {
  const Datum& source = run.operand(0);
  if (const auto least = std::ranges::min_element(shape); least != shape.end() && *least < 0) {
    return void(run.fail(RunFault::Undefined) << "is given the size " << *least);
  }
  if (countOf(shape) != countOf(source.shape())) {
    return void(run.fail(RunFault::Undefined) << "keeps every element, but the shape " << PartialShape(source.shape())
                                              << " has " << countOf(source.shape()) << " and the shape "
                                              << PartialShape(Shape(shape)) << " has " << countOf(shape));
  }
  if (const Buffer* buffer = source.buffer()) {
    return run.give(
        Buffer{buffer->allocation, buffer->elementType, buffer->offset, std::move(shape), std::move(strides)});
  }
  run.give(Datum(source.tensor()->reshaped(shape),
                 source.holes() ? std::optional(source.holes()->reshaped(shape)) : std::nullopt));
}

}  // namespace

std::vector<int64_t> resultShapeOf(const Activation& run, std::span<const OpOperand> sizes) {
  std::vector<int64_t> shape;
  auto next = sizes.begin();
  for (const int64_t size : shapedTypeOf(run.op().result(0)).shape())
    shape.push_back(size == kDynamic ? run.integer(next++->get()) : size);
  return shape;
}

bool holdsPromise(Activation& run, const Datum& datum, Type type) {
  const auto shaped = type.cast<ShapedType>();
  if (!shaped.hasRank()) return true;
  if (!haveCompatibleShapes(shaped.shape(), datum.shape())) {
    return run.fail(RunFault::Undefined) << "promises " << type << ", but the shape is " << PartialShape(datum.shape());
  }
  const Buffer* buffer = datum.buffer();
  if (!buffer) return true;
  const std::optional<Strides> wanted =
      type.cast<MemRefType>().layout() ? stridesOf(type) : Strides::rowMajor(buffer->sizes);
  return !wanted || hasStrides(*buffer, *wanted) ||
         run.fail(RunFault::Undefined) << "promises " << type << ", but the layout is "
                                       << Strides{buffer->offset, buffer->strides}.asLayout(type.context());
}

void runDim(Activation& run) {
  const Shape shape = run.operand(0).shape();
  const int64_t dimension = run.integer(run.op().operand(1));
  if (dimension >= 0 && dimension < std::ssize(shape)) return run.give(run.index(shape[dimension]));
  run.fail(RunFault::OutOfBounds) << "asks for dimension " << dimension << ", but its operand has "
                                  << counted(std::ssize(shape), "dimension") << ", counted from 0";
}

void runRank(Activation& run) { run.give(run.index(std::ssize(run.operand(0).shape()))); }

void runCast(Activation& run) {
  Datum source = run.take(run.op().operands()[0]);
  if (holdsPromise(run, source, run.op().result(0).type())) run.give(std::move(source));
}

void runSlice(Activation& run) {
  const SliceOp slice = *sliceOf(run.op());
  if (!slice.inserted) return giveIfAny(run, extractSlice(run, slice, run.operand(0)));
  const bool isAlsoThePart = &slice.whole->get() == &slice.inserted->get();
  giveIfAny(run, insertSlice(run, slice, isAlsoThePart ? run[slice.whole->get()] : run.take(*slice.whole)));
}

void runCollapse(Activation& run) {
  const Datum& source = run.operand(0);
  const std::vector<size_t> groups = groupSizesOf(run.op());
  std::optional<Strides> strides = Strides();
  if (const Buffer* buffer = source.buffer()) {
    strides = countOf(buffer->sizes) == 0 ? Strides{0, std::vector<int64_t>(groups.size(), 1)}
                                          : collapsedStrides(buffer->sizes, {buffer->offset, buffer->strides}, groups);
    if (!strides) {
      return void(run.fail(RunFault::Undefined)
                  << "needs the elements of each group to be evenly spaced, but the shape is "
                  << PartialShape(source.shape()) << " and the layout is "
                  << Strides{buffer->offset, buffer->strides}.asLayout(run.op().context()));
    }
  }
  giveReshaped(run, collapsedShape(source.shape(), groups), strides->steps);
}

void runExpand(Activation& run) {
  const Datum& source = run.operand(0);
  const std::vector<size_t> groups = groupSizesOf(run.op());
  const std::vector<int64_t> shape = integersOf(run, indexListOf(run.op(), kOutputShape, 1));
  const std::vector<int64_t> products = collapsedShape(shape, groups);
  if (!std::ranges::equal(products, source.shape()) && std::ranges::min(shape) >= 0) {
    return void(run.fail(RunFault::Undefined)
                << "splits the shape " << PartialShape(source.shape()) << " into " << PartialShape(Shape(shape))
                << ", whose groups make " << PartialShape(Shape(products)));
  }
  const Buffer* buffer = source.buffer();
  giveReshaped(run, shape,
               buffer ? expandedStrides(shape, {0, buffer->strides}, groups).steps : std::vector<int64_t>());
}

void runReshape(Activation& run) {
  const std::optional<Tensor> sizes = run.read(run.operand(1));
  if (!sizes) return;
  if (sizes->count() > kMaxRank)
    return void(run.fail(RunFault::Unsupported) << "cannot be run with more than " << kMaxRank << " dimensions");
  const Buffer* buffer = run.operand(0).buffer();
  if (buffer && !hasStrides(*buffer, {Strides::kUnknown, Strides::rowMajor(buffer->sizes).steps})) {
    return void(run.fail(RunFault::Undefined) << "needs the elements of its source to follow each other row by row");
  }
  giveReshaped(run, sizes->integers(), Strides::rowMajor(sizes->integers()).steps);
}

}  // namespace irpad::shaped
