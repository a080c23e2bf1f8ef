// Factorizations and transforms, by their definitions. All numbers are taken as complex ones.

#include <complex>
#include <numbers>

#include "builtin/types.h"
#include "semantics/kernels/ruled_op.h"

namespace irpad::kernels {
namespace {

using Number = std::complex<double>;

/// About how many multiplications in a batch take as long as one of these.
constexpr int64_t kCostOfComplexProduct = 16;

/// With all its elements. Nothing unless there is room for it, and time for that many products for each element.
std::optional<Tensor> widened(Computation& computation, const Tensor& tensor, int64_t products) {
  Context& context = tensor.elementType().context();
  const Type type = ComplexType::get(context, FloatType::named(context, "f64"));
  if (!computation.hasRoomFor(type, tensor.shape()) ||
      !computation.spend(countOf(std::array{tensor.count(), products, kCostOfComplexProduct}))) {
    return std::nullopt;
  }
  Tensor wide = convert(tensor, type);
  wide.mutableBytes();
  return wide;
}

/// One of the matrices in the last two dimensions of a tensor.
class Matrix {
 public:
  Matrix(Tensor& tensor, int64_t index, bool isTransposed) {
    const Shape sizes = tensor.shape().last(2);
    first_ = tensor.mutableElements<Number>().data() + index * sizes[0] * sizes[1];
    down_ = isTransposed ? 1 : sizes[1];
    across_ = isTransposed ? sizes[1] : 1;
  }

  Number& operator()(int64_t row, int64_t column) const { return first_[row * down_ + column * across_]; }

 private:
  Number* first_;
  int64_t down_, across_;
};

/// `count` terms of the transform of a signal of that `length` along one dimension. If the tensor has fewer elements
/// there, they are the first half of a real signal's spectrum, and only the real parts of the answer count.
Tensor transformAlong(const Tensor& input, size_t dimension, int64_t length, int64_t count, bool isInverse) {
  std::vector<Number> turns;
  for (int64_t k = 0; k < length; ++k) {
    const double angle = (isInverse ? 2 : -2) * std::numbers::pi * static_cast<double>(k) / static_cast<double>(length);
    turns.push_back(std::polar(isInverse ? 1 / static_cast<double>(length) : 1, angle));
  }
  std::vector<int64_t> shape(input.shape().begin(), input.shape().end());
  const int64_t given = std::exchange(shape[dimension], count);
  const int64_t step = countOf(Shape(shape).subspan(dimension + 1));
  Tensor output = Tensor::zeros(input.elementType(), shape);
  for (int64_t position = 0; Number & sum : output.mutableElements<Number>()) {
    const int64_t j = position / step % count;
    const Number* x = input.stored<Number>().data() + position / step / count * given * step + position % step;
    for (int64_t k = 0; k < given; ++k) {
      const bool standsForTwin = k > 0 && length - k >= given;
      sum += x[k * step] * turns[j * k % length] * (standsForTwin ? 2.0 : 1.0);
    }
    ++position;
  }
  return output;
}

}  // namespace

void cholesky(const RuledOp& op, bool isLower) {
  const int64_t size = op.resultShape().back();
  std::optional<Tensor> matrices = widened(op.computation, op.operand(0), size / 6 + 1);
  if (!matrices) return;
  for (int64_t index = 0; index < matrices->count() / (size * size); ++index) {
    const Matrix a(*matrices, index, !isLower);
    for (int64_t j = 0; j < size; ++j) {
      for (int64_t i = j; i < size; ++i) {
        for (int64_t k = 0; k < j; ++k) a(i, j) -= a(i, k) * std::conj(a(j, k));
        a(i, j) = i == j ? Number(std::sqrt(a(j, j).real())) : a(i, j) / a(j, j).real();
        if (i > j) a(j, i) = 0;
      }
    }
  }
  op.give(*matrices);
}

// To solve `x a = b` is to solve the same with every matrix transposed.
void solve(const RuledOp& op, TriangularSystem system) {
  const int64_t size = op.operand(0).shape().back();
  std::optional<Tensor> matrices = widened(op.computation, op.operand(0), 1);
  std::optional<Tensor> solutions = widened(op.computation, op.operand(1), size / 2 + 1);
  if (!matrices || !solutions) return;
  const bool isTransposed = system.isTransposed == system.isOnLeft;
  const int64_t columns = countOf(op.resultShape().last(2)) / size;
  const auto rowAt = [&](int64_t turn) { return system.isLower != isTransposed ? turn : size - 1 - turn; };
  for (int64_t index = 0; index < matrices->count() / (size * size); ++index) {
    const Matrix stored(*matrices, index, isTransposed);
    const auto a = [&](int64_t i, int64_t j) { return system.isConjugated ? std::conj(stored(i, j)) : stored(i, j); };
    const Matrix x(*solutions, index, !system.isOnLeft);
    for (int64_t turn = 0; turn < size; ++turn) {
      const int64_t i = rowAt(turn);
      for (int64_t j = 0; j < columns; ++j) {
        for (int64_t done = 0; done < turn; ++done) x(i, j) -= a(i, rowAt(done)) * x(rowAt(done), j);
        if (!system.hasUnitDiagonal) x(i, j) /= a(i, i);
      }
    }
  }
  op.give(*solutions);
}

void fourierTransform(const RuledOp& op, Shape lengths, bool isInverse) {
  const Tensor& input = op.operand(0);
  const size_t first = input.rank() - lengths.size();
  const bool givesReal = !ElementLayout(op.resultElements[0]).isComplex;
  int64_t products = 0;
  for (size_t d = first; d < input.rank(); ++d) products += std::max(input.shape()[d], op.resultShape()[d]);
  std::optional<Tensor> signal = widened(op.computation, input, products);
  if (!signal) return;
  for (size_t d = first; d < input.rank(); ++d) {
    const int64_t length = givesReal ? lengths[d - first] : input.shape()[d];
    signal = transformAlong(*signal, d, length, op.resultShape()[d], isInverse);
  }
  op.give(*signal);
}

}  // namespace irpad::kernels
