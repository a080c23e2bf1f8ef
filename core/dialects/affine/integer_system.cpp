#include "dialects/affine/integer_system.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "builtin/affine.h"

namespace irpad::affine {
namespace {

using Row = IntegerSystem::Row;

/// Each elimination can square the number of inequalities.
constexpr size_t kMaxRows = 400;

int64_t divisorOf(const Row& row) {
  return std::accumulate(row.begin() + 1, row.end(), int64_t{0}, [](int64_t a, int64_t b) { return std::gcd(a, b); });
}

class Elimination {
 public:
  Elimination(size_t width, std::vector<Row> equations, std::vector<Row> inequalities)
      : width_(width), equations_(std::move(equations)), inequalities_(std::move(inequalities)) {
    forEachRow([&](Row& row) { row.resize(width); });
  }

  bool findsContradiction() {
    while (!equations_.empty() && !hasGivenUp_) {
      if (!solveLastEquation()) return !hasGivenUp_;
    }
    while (!inequalities_.empty() && !hasGivenUp_) {
      if (!tighten()) return true;
      if (!inequalities_.empty()) eliminate(cheapestUnknown());
    }
    return false;
  }

 private:
  template <typename Visit>
  void forEachRow(Visit visit) {
    std::ranges::for_each(equations_, visit);
    std::ranges::for_each(inequalities_, visit);
  }

  /// a * x + b * y
  int64_t mix(int64_t a, int64_t x, int64_t b, int64_t y) {
    int64_t left = 0, right = 0, sum = 0;
    hasGivenUp_ |= __builtin_mul_overflow(a, x, &left) || __builtin_mul_overflow(b, y, &right) ||
                   __builtin_add_overflow(left, right, &sum) || sum == INT64_MIN;
    return hasGivenUp_ ? 0 : sum;
  }

  /// Euclid's algorithm on the coefficients: each step is a change of unknowns that keeps them integers. It ends with
  /// one unknown in the equation, whose value then goes into every row. False if that is no integer.
  bool solveLastEquation() {
    const Row& equation = equations_.back();
    size_t pivot = 0;
    for (size_t other = 1; other < width_ && !hasGivenUp_; ++other) {
      size_t rest = other;
      while (pivot != 0 && equation[rest] != 0) {
        const int64_t times = equation[pivot] / equation[rest];
        forEachRow([&](Row& row) { row[pivot] = mix(1, row[pivot], -times, row[rest]); });
        std::swap(pivot, rest);
      }
      if (pivot == 0 && equation[other] != 0) pivot = other;
    }
    if (hasGivenUp_ || (pivot == 0 ? equation[0] != 0 : equation[0] % equation[pivot] != 0)) return false;
    if (pivot != 0) {
      const int64_t value = -equation[0] / equation[pivot];
      forEachRow([&](Row& row) { row[0] = mix(1, row[0], value, std::exchange(row[pivot], 0)); });
    }
    equations_.pop_back();
    return true;
  }

  /// `2x - 1 >= 0` becomes `x - 1 >= 0`, and rows with no unknown go. False if one of those does not hold.
  bool tighten() {
    bool holds = true;
    for (Row& row : inequalities_) {
      const int64_t divisor = divisorOf(row);
      if (divisor == 0) {
        holds &= row[0] >= 0;
        row.clear();
      }
      for (int64_t& number : row) number = apply(AffineKind::FloorDiv, number, divisor).value_or(0);
    }
    std::erase(inequalities_, Row());
    return holds;
  }

  size_t cheapestUnknown() const {
    size_t cheapest = 0;
    size_t fewest = SIZE_MAX;
    for (size_t unknown = 1; unknown < width_; ++unknown) {
      size_t below = 0, above = 0;
      for (const Row& row : inequalities_) {
        below += row[unknown] > 0 ? 1 : 0;
        above += row[unknown] < 0 ? 1 : 0;
      }
      if (below + above == 0 || below * above >= fewest) continue;
      cheapest = unknown;
      fewest = below * above;
    }
    return cheapest;
  }

  /// There is room for the unknown if each of its lower bounds is at most each of its upper ones.
  void eliminate(size_t unknown) {
    std::vector<Row> lower, upper, others;
    for (Row& row : inequalities_)
      (row[unknown] > 0 ? lower : row[unknown] < 0 ? upper : others).push_back(std::move(row));
    hasGivenUp_ |= others.size() + lower.size() * upper.size() > kMaxRows;
    if (hasGivenUp_) return;
    for (const Row& low : lower) {
      for (const Row& high : upper) {
        Row& sum = others.emplace_back(width_);
        for (size_t i = 0; i < width_; ++i) sum[i] = mix(-high[unknown], low[i], low[unknown], high[i]);
      }
    }
    inequalities_ = std::move(others);
  }

  size_t width_;
  std::vector<Row> equations_;
  std::vector<Row> inequalities_;
  bool hasGivenUp_ = false;
};

}  // namespace

bool IntegerSystem::mayHaveSolution() const {
  return !Elimination(width_, equations_, inequalities_).findsContradiction();
}

}  // namespace irpad::affine
