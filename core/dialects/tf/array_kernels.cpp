// Ops that make tensors, or move their elements.

#include <cmath>

#include "dialects/tf/kernels.h"

namespace irpad::tf {
namespace {

/// For the ops whose rule has worked out the very numbers, as it does for a shape.
void giveKnownValues(Ruled op) {
  for (size_t i = 0; i < op.resultElements.size(); ++i) {
    const Shape values = op.attributes.factsOfResult(i).values.sizes();
    Tensor result = Tensor::zeros(op.resultElements[i], op.resultShape(i));
    if (std::ssize(values) != result.count() || result.layout().format) return;
    for (size_t at = 0; at < values.size(); ++at)
      result.set(at, Tensor::ofInteger(result.elementType(), values[at]).bytes());
    op.give(result);
  }
}

void padEdges(Ruled op) {
  kernels::padWith(op, op.operandCount() > 2 ? op.operand(2) : Tensor::zeros(op.resultElements[0], {}));
}

/// The condition may pick whole rows.
void selectRows(Ruled op) {
  const Tensor& condition = op.operand(0);
  std::vector<int64_t> shape(condition.shape().begin(), condition.shape().end());
  shape.resize(op.resultShape().size(), 1);
  const Tensor spread = kernels::broadcast(condition.reshaped(shape), op.resultShape());
  op.give(Calculator(op.computation).select(spread, op.operand(1), op.operand(2)));
}

void encodeOneHot(Ruled op) {
  std::vector<int64_t> shape(op.resultShape().begin(), op.resultShape().end());
  const int64_t written = op.attributes.integer("axis").value_or(-1);
  const int64_t axis = written < 0 ? written + std::ssize(shape) : written;
  shape[axis] = 1;
  const Type index = IndexType::get(op.attributes.op().context());
  if (!op.computation.hasRoomFor(index, op.resultShape())) return;
  Calculator f(op.computation);
  const Tensor indices = kernels::broadcast(op.operand(0).reshaped(shape), op.resultShape());
  op.give(f.select(f("EQ", kernels::iota(index, op.resultShape(), axis), indices), op.operand(2), op.operand(3)));
}

/// Its length may follow from floats, which no rule reads.
void countUp(const Operation& op, Computation& computation) {
  const auto& operands = computation.operands;
  const auto isScalar = [](const std::optional<Tensor>& operand) { return operand->rank() == 0; };
  if (!worksOnKnownNumbers(op, computation) || !std::ranges::all_of(operands, isScalar)) return;
  const double steps = std::ceil((operands[1]->numberAt(0) - operands[0]->numberAt(0)) / operands[2]->numberAt(0));
  if (!(steps >= 0) || std::isinf(steps)) {
    computation.obstacle = "never reaches its limit by that step";
    return;
  }
  const std::array shape{static_cast<int64_t>(std::min(steps, 0x1p62))};
  const Type element = operands[0]->elementType();
  if (!computation.hasRoomFor(element, shape)) return;
  Calculator f(computation);
  computation.give(f("add", *operands[0], f("multiply", kernels::iota(element, shape, 0), *operands[2])));
}

void scatterByTuples(Ruled op) {
  // The rule does not hold the updates to the indices.
  const Shape indices = op.operand(1).shape();
  std::vector<int64_t> shape(indices.begin(), indices.end() - 1);
  shape.insert(shape.end(), op.resultShape().begin() + indices.back(), op.resultShape().end());
  if (!std::ranges::equal(shape, op.operand(2).shape())) {
    op.computation.obstacle = concat("needs updates of the shape ", PartialShape(shape));
    return;
  }
  const bool adds = op.attributes.op().name() == "tf.TensorScatterAdd";
  const auto formula = [&](const Tensor& old, const Tensor& given) {
    return adds ? Calculator(op.computation)("add", old, given) : given;
  };
  FormulaBody body(formula);
  kernels::scatter(op, body);
}

/// Operand 0 has a row for each of the values in operand 2.
void makeDense(Ruled op) {
  const Tensor& indices = op.operand(0);
  const Shape shape = op.resultShape();
  const int64_t count = indices.rank() == 0 ? 1 : indices.shape()[0];
  if (op.operand(3).rank() > 0 || !op.computation.spend(countOf(std::array{count, kCostOfExactLane}))) return;
  if (indices.count() != count * std::ssize(shape) || (op.operand(2).rank() > 0 && op.operand(2).count() != count)) {
    op.computation.obstacle =
        concat("needs an index of ", counted(std::ssize(shape), "number"), " for each of its values");
    return;
  }
  std::vector<int64_t> positions(count);
  for (int64_t at = 0; at < indices.count(); ++at) {
    const int64_t index = indices.indexAt(at);
    const int64_t size = shape[at % shape.size()];
    if (index < 0 || index >= size) {
      op.computation.obstacle = concat("has the index ", index, " for a dimension of size ", size);
      return;
    }
    int64_t& position = positions[at / shape.size()];
    position = position * size + index;
  }
  Tensor result = op.operandLike(3).reshaped(shape);
  kernels::put(result, positions, op.operandLike(2));
  op.give(result);
}

/// Each entry adds a multiple of one row of the dense matrix to one row of the result.
void multiplySparse(Ruled op) {
  const Tensor& indices = op.operand(0);
  Calculator f(op.computation);
  const bool flipsSparse = op.attributes.flag("adjoint_a");
  const bool flipsDense = op.attributes.flag("adjoint_b");
  // Narrower integers would be widened anew for each entry.
  const Type type = op.operand(3).layout().format ? op.resultElements[0] : IndexType::get(op.attributes.op().context());
  Tensor values = kernels::convert(op.operand(1), type);
  Tensor dense = kernels::convert(op.operand(3), type);
  if (flipsSparse) values = f("conj", values);
  if (flipsDense) dense = f("conj", kernels::transpose(dense, std::array<int64_t, 2>{1, 0}));
  const int64_t columns = dense.shape()[1];
  if (!op.computation.spend(countOf(std::array{values.count(), columns + kCostOfExactLane}))) return;
  Tensor result = Tensor::zeros(type, op.resultShape());
  for (int64_t entry = 0; entry < values.count(); ++entry) {
    const int64_t row = indices.indexAt(2 * entry + (flipsSparse ? 1 : 0));
    const int64_t inner = indices.indexAt(2 * entry + (flipsSparse ? 0 : 1));
    if (row < 0 || row >= result.shape()[0] || inner < 0 || inner >= dense.shape()[0]) {
      op.computation.obstacle = concat("has an index outside its matrix, at entry ", entry);
      return;
    }
    kernels::contract({&columns, 1}, result, {row * columns, {1}}, values, {entry, {0}}, dense, {inner * columns, {1}});
  }
  op.give(result);
}

constexpr KernelRow kArrayKernels[] = {
    {"Shape ShapeN Size Rank BroadcastGradientArgs", byRule<giveKnownValues>},
    {"Fill", byRule<[](Ruled op) { op.give(op.operand(1)); }>},
    {"Range", countUp},
    {"OneHot", byRule<encodeOneHot>},
    {"Select", byRule<selectRows>},
    {"Reshape Squeeze ExpandDims", byRule<kernels::keepOrder>},
    {"Transpose BroadcastTo Tile", byRule<kernels::align>},
    {"ReverseV2", byRule<kernels::reverseAlong>},
    {"Slice StridedSlice Split SplitV", byRule<kernels::cut>},
    {"Pad PadV2", byRule<padEdges>},
    {"Concat ConcatV2", byRule<kernels::join>},
    {"Pack", byRule<kernels::stack>},
    {"Unpack", byRule<kernels::unstack>},
    {"Gather GatherV2 GatherNd", byRule<kernels::gather>},
    {"TensorScatterUpdate TensorScatterAdd", byRule<scatterByTuples>},
    {"SparseToDense", byRule<makeDense>},
    {"SparseTensorDenseMatMul", byRule<multiplySparse>},
};

}  // namespace

std::span<const KernelRow> arrayKernels() { return kArrayKernels; }

}  // namespace irpad::tf
