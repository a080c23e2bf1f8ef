// The ops that only move elements.

#include "semantics/kernels/ruled_op.h"

namespace irpad::kernels {
namespace {

/// The box that the runs of one part pick out of their whole.
struct Box {
  Box(const RuledOp& op, size_t whole, std::span<const ElementRun> runs) {
    const Shape shape = op.operand(whole).shape();
    sizes.assign(shape.begin(), shape.end());
    starts.resize(shape.size());
    steps.resize(shape.size(), 1);
    for (const ElementRun& run : runs) {
      const int64_t d = run.whole.dimension;
      sizes[d] = run.count;
      steps[d] = run.step;
      starts[d] = run.start != kUnknownValue
                      ? run.start
                      : std::clamp<int64_t>(op.operand(op.operandCount() - shape.size() + d).indexAt(0), 0,
                                            shape[d] - run.count);
    }
  }

  std::vector<int64_t> starts, sizes, steps;
};

}  // namespace

Tensor alignedOperand(const RuledOp& op, size_t index) {
  const Tensor& operand = op.operand(index);
  if (operand.isSplat()) return operand.reshaped(op.resultShape());
  const FactorLoops loops(op);
  return view(operand, loops.sizes, loops.walk(index, operand.shape())).reshaped(op.resultShape());
}

void align(const RuledOp& op) { op.give(alignedOperand(op, 0)); }

void keepOrder(const RuledOp& op) { op.give(op.operand(0)); }

void reverseAlong(const RuledOp& op) { op.give(reverse(op.operand(0), op.workedDimensions())); }

void cut(const RuledOp& op) {
  const std::span<const ElementRun> runs = op.details.runs;
  const size_t whole = runs.empty() ? 0 : runs.front().whole.tensor;
  const size_t runsOfEach = runs.size() / op.resultElements.size();
  for (size_t result = 0; result < op.resultElements.size(); ++result) {
    const Box box(op, whole, runs.subspan(result * runsOfEach, runsOfEach));
    op.give(slice(op.operand(whole), box.starts, box.sizes, box.steps));
  }
}

void update(const RuledOp& op) {
  const Box box(op, 0, op.details.runs);
  // If nothing else holds it, it is changed in place.
  Tensor result = std::move(*op.computation.operands[0]);
  updateSlice(result, convert(op.operand(1), result.elementType()), box.starts);
  op.give(result);
}

void padWith(const RuledOp& op, const Tensor& padding) {
  std::vector<int64_t> low, high, interior;
  for (const ElementRun& run : op.details.runs) {
    low.push_back(run.start);
    high.push_back(run.after);
    interior.push_back(run.step - 1);
  }
  if (padding.count() != 1) return;
  op.give(pad(op.operandLike(0), convert(padding, op.resultElements[0]), low, high, interior));
}

void join(const RuledOp& op) {
  std::vector<Tensor> parts;
  for (const ElementRun& run : op.details.runs) parts.push_back(op.operandLike(run.part));
  op.give(concatenate(parts, op.details.runs.front().whole.dimension));
}

void stack(const RuledOp& op) {
  const int64_t axis = op.workedDimensions(op.operandCount()).front();
  std::vector<int64_t> shape(op.resultShape().begin(), op.resultShape().end());
  shape[axis] = 1;
  std::vector<Tensor> parts;
  for (size_t i = 0; i < op.operandCount(); ++i) parts.push_back(op.operandLike(i).reshaped(shape));
  op.give(concatenate(parts, axis));
}

void unstack(const RuledOp& op) {
  const int64_t axis = op.workedDimensions().front();
  Box box(op, 0, {});
  box.sizes[axis] = 1;
  for (int64_t& index = box.starts[axis]; index < std::ssize(op.resultElements); ++index) {
    op.give(slice(op.operand(0), box.starts, box.sizes));
  }
}

Tensor reinterpretBits(const Tensor& source, Type elementType, Shape shape) {
  const ElementLayout& from = source.layout();
  const ElementLayout to(elementType);
  if (from.elementBytes() == to.elementBytes() && source.count() == countOf(shape)) {
    return source.retyped(elementType).reshaped(shape);
  }
  Tensor whole = source;
  const char* given = whole.mutableBytes();
  std::string bytes(countOf(shape) * to.elementBytes(), '\0');
  if (from.width % 8 == 0 && to.width % 8 == 0) {
    whole.bytes().copy(bytes.data(), bytes.size());
  } else {
    const auto placeOf = [](const ElementLayout& layout, uint64_t bit) {
      return bit / layout.width * layout.numberBytes() * 8 + bit % layout.width;
    };
    const uint64_t count = std::min(uint64_t{whole.bytes().size()} / from.numberBytes() * from.width,
                                    uint64_t{bytes.size()} / to.numberBytes() * to.width);
    for (uint64_t bit = 0; bit < count; ++bit) {
      const uint64_t read = placeOf(from, bit);
      const uint64_t written = placeOf(to, bit);
      bytes[written / 8] = static_cast<char>(bytes[written / 8] | (given[read / 8] >> read % 8 & 1) << written % 8);
    }
  }
  return Tensor(elementType, shape, std::move(bytes));
}

}  // namespace irpad::kernels
