// `linalg.softmax` is no one nest of loops. It stands for four: a maximum, exponentials, their sum, and a division.

#include <cmath>

#include "dialects/linalg/running.h"
#include "semantics/partial_shape.h"

namespace irpad::linalg {
namespace {

/// Of the `length` elements that lie `step` apart from `first` on. Each operation rounds to the elements' type.
void normalizeRow(Tensor& elements, int64_t first, int64_t step, int64_t length) {
  const auto rounded = [&](double number) { return Tensor::ofNumber(elements.elementType(), number); };
  const int64_t end = first + step * length;
  double largest = -HUGE_VAL;
  for (int64_t at = first; at < end; at += step) largest = std::fmax(largest, elements.numberAt(at));
  double sum = 0;
  for (int64_t at = first; at < end; at += step) {
    elements.set(at, rounded(std::exp(rounded(elements.numberAt(at) - largest).numberAt(0))).bytes());
    sum = rounded(sum + elements.numberAt(at)).numberAt(0);
  }
  for (int64_t at = first; at < end; at += step) elements.set(at, rounded(elements.numberAt(at) / sum).bytes());
}

}  // namespace

void runSoftmax(Activation& run) {
  const Type element = elementTypeOrSelf(run.op().operand(0).type());
  if (!element.isa<FloatType>() || element != elementTypeOrSelf(run.op().operand(1).type())) {
    return void(run.fail(RunFault::Unsupported) << "can be run only on floats of one type");
  }
  std::optional<Tensor> elements = run.read(run.operand(0));
  if (!elements || !run.hasRoomFor(element, elements->shape()) || !run.spend(elements->count() * 32)) return;
  const Shape shape = run.operand(1).shape();
  if (!std::ranges::equal(shape, elements->shape())) {
    return void(run.fail(RunFault::Undefined) << "has an input of the shape " << PartialShape(elements->shape())
                                              << ", but an output of the shape " << PartialShape(shape));
  }
  const int64_t dimension = run.op().attribute<IntegerAttr>("dimension").toInt64();
  const int64_t step = countOf(shape.subspan(dimension + 1));
  for (int64_t block = 0; block < elements->count(); block += step * shape[dimension]) {
    for (int64_t first = block; first < block + step; ++first) normalizeRow(*elements, first, step, shape[dimension]);
  }
  const Buffer* buffer = run.operand(1).buffer();
  buffer ? void(run.write(*buffer, *elements)) : run.give(*elements);
}

}  // namespace irpad::linalg
