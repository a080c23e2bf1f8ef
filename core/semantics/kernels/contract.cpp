// Any contraction is a batch of matrix products, once its loops are sorted by the tensors that they move through.
//
// A few columns of the result are worked out side by side, in the lanes of vectors. Each lane adds its products in the
// order of the loops, so SIMD changes no bit.

#include <cstring>

#include "semantics/kernels/calculator.h"

namespace irpad::kernels {
namespace {

/// A position in each of the three tensors.
struct Positions {
  ptrdiff_t result = 0;
  ptrdiff_t lhs = 0;
  ptrdiff_t rhs = 0;
};

/// Some loops, taken as one.
struct Nest {
  struct Loop {
    int64_t turns;
    Positions step;
  };

  void add(Loop loop) {
    loops.push_back(loop);
    turns *= loop.turns;
  }

  Positions at(int64_t turn, Positions start = {}) const {
    for (size_t d = loops.size(); d-- > 0;) {
      // The outermost loop needs no division, and is often the only one.
      const auto index = static_cast<ptrdiff_t>(d == 0 ? turn : turn % loops[d].turns);
      if (d > 0) turn /= loops[d].turns;
      start.result += index * loops[d].step.result;
      start.lhs += index * loops[d].step.lhs;
      start.rhs += index * loops[d].step.rhs;
    }
    return start;
  }

  std::vector<Loop> loops;
  int64_t turns = 1;
};

struct MatrixProducts {
  MatrixProducts(Shape loops, const Strided& to, const Tensor& lhs, const Strided& fromLhs, const Tensor& rhs,
                 const Strided& fromRhs) {
    const auto positions = [&](int64_t inResult, int64_t inLhs, int64_t inRhs) {
      return Positions{static_cast<ptrdiff_t>(inResult), static_cast<ptrdiff_t>(lhs.isSplat() ? 0 : inLhs),
                       static_cast<ptrdiff_t>(rhs.isSplat() ? 0 : inRhs)};
    };
    start = positions(to.offset, fromLhs.offset, fromRhs.offset);
    for (size_t d = 0; d < loops.size(); ++d) {
      const Positions step = positions(to.strides[d], fromLhs.strides[d], fromRhs.strides[d]);
      Nest& nest = step.result == 0 ? sums : step.lhs == 0 ? columns : step.rhs == 0 ? rows : batch;
      if (loops[d] > 1) nest.add({loops[d], step});
    }
  }

  Positions start;
  Nest batch, rows, columns, sums;
};

template <typename Number>
class TiledProducts {
 public:
  TiledProducts(const MatrixProducts& products, Tensor& result, const Tensor& lhs, const Tensor& rhs)
      : products_(products),
        result_(result.mutableElements<Number>().data()),
        lhs_(lhs.stored<Number>().data()),
        rhs_(rhs.stored<Number>().data()),
        panel_(std::min(products.sums.turns, kMostTerms)) {}

  void run() {
    const auto& [start, batch, rows, columns, sums] = products_;
    for (int64_t matrix = 0; matrix < batch.turns; ++matrix) {
      const Positions corner = batch.at(matrix, start);
      for (int64_t column = 0; column < columns.turns; column += kTileWidth) {
        width_ = std::min(columns.turns - column, kTileWidth);
        for (size_t j = 0; j < width_; ++j) columns_[j] = columns.at(column + j);
        for (int64_t term = 0; term < sums.turns; term += kMostTerms) {
          const std::span panel = std::span(panel_).first(std::min(sums.turns - term, kMostTerms));
          fill(panel, term, corner);
          for (int64_t row = 0; row < rows.turns; ++row) accumulate(panel, rows.at(row, corner));
        }
      }
    }
  }

 private:
  typedef Number Vector __attribute__((vector_size(16), aligned(4)));
  static constexpr int64_t kTileWidth = 4 * sizeof(Vector) / sizeof(Number);
  /// So that a panel stays in the nearest cache.
  static constexpr int64_t kMostTerms = 256;

  /// The columns' elements of `rhs` for one term of the sums, and how far along a row its element of `lhs` is.
  struct Term {
    Number factors[kTileWidth];
    ptrdiff_t inLhs;
  };

  void fill(std::span<Term> panel, int64_t first, Positions corner) const {
    for (Term& term : panel) {
      const Positions at = products_.sums.at(first++);
      term.inLhs = at.lhs;
      for (size_t j = 0; j < width_; ++j) term.factors[j] = rhs_[corner.rhs + at.rhs + columns_[j].rhs];
    }
  }

  void accumulate(std::span<const Term> panel, Positions row) const {
    Number tile[kTileWidth] = {};
    for (size_t j = 0; j < width_; ++j) tile[j] = result_[row.result + columns_[j].result];
    Vector sums[4];
    std::memcpy(sums, tile, sizeof sums);
    for (const Term& term : panel) {
      const Number x = lhs_[row.lhs + term.inLhs];
      for (size_t v = 0; v < 4; ++v) {
        Vector product;
        std::memcpy(&product, term.factors + v * kTileWidth / 4, sizeof product);
        product *= x;
        sums[v] += product;
      }
    }
    std::memcpy(tile, sums, sizeof sums);
    for (size_t j = 0; j < width_; ++j) result_[row.result + columns_[j].result] = tile[j];
  }

  const MatrixProducts& products_;
  Number* result_;
  const Number* lhs_;
  const Number* rhs_;
  std::vector<Term> panel_;
  Positions columns_[kTileWidth];
  size_t width_ = 0;
};

/// Of `f32`, `f64` or integers of 64 bits.
void contractNatively(Shape loops, Tensor& result, const Strided& to, const Tensor& lhs, const Strided& fromLhs,
                      const Tensor& rhs, const Strided& fromRhs) {
  const MatrixProducts products(loops, to, lhs, fromLhs, rhs, fromRhs);
  // With few columns, most lanes would idle.
  if (products.columns.turns < 16 && products.rows.turns > products.columns.turns) {
    return contractNatively(loops, result, to, rhs, fromRhs, lhs, fromLhs);
  }
  const bool isWide = result.layout().width == 64;
  if (result.layout().format) {
    isWide ? TiledProducts<double>(products, result, lhs, rhs).run()
           : TiledProducts<float>(products, result, lhs, rhs).run();
  } else {
    TiledProducts<uint64_t>(products, result, lhs, rhs).run();
  }
}

/// For any other numbers. Each term is added to all of the sums at once, and rounded as its type demands.
void contractByTerms(Shape loops, Tensor& result, const Strided& to, const Tensor& lhs, const Strided& fromLhs,
                     const Tensor& rhs, const Strided& fromRhs) {
  std::vector<int64_t> kept(loops.begin(), loops.end());
  std::vector<int64_t> summed = kept;
  for (size_t d = 0; d < loops.size(); ++d) (to.strides[d] == 0 ? kept : summed)[d] = 1;
  OpenBudget budget;
  Computation computation{.budget = &budget};
  Calculator compute(computation);
  Tensor sums = view(result, kept, to);
  std::vector<int64_t> term(loops.size());
  do {
    const auto factor = [&](const Tensor& operand, const Strided& from) {
      return view(operand, kept, {from.positionOf(term), from.strides});
    };
    sums = compute("add", sums, compute("multiply", factor(lhs, fromLhs), factor(rhs, fromRhs)));
  } while (nextIndex(term, summed));
  write(result, to, sums);
}

}  // namespace

void contract(Shape loops, Tensor& result, const Strided& to, const Tensor& lhs, const Strided& fromLhs,
              const Tensor& rhs, const Strided& fromRhs) {
  if (countOf(loops) == 0) return;
  const ElementLayout layout = result.layout();
  if (layout.isComplex || layout.width > 64 || (layout.format && layout.width < 32)) {
    return contractByTerms(loops, result, to, lhs, fromLhs, rhs, fromRhs);
  }
  if (layout.format || layout.width == 64) return contractNatively(loops, result, to, lhs, fromLhs, rhs, fromRhs);
  // The low bits of a sum of products depend on no higher ones.
  const Type wide = IntegerType::get(layout.numberType.context(), 64);
  Tensor sums = convert(result, wide, false);
  contractNatively(loops, sums, to, convert(lhs, wide, false), fromLhs, convert(rhs, wide, false), fromRhs);
  result = convert(sums, layout.numberType, false);
}

}  // namespace irpad::kernels
