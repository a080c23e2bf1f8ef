#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace irpad::affine {

/// Linear equations and inequalities over unknown integers.
class IntegerSystem {
 public:
  /// A number, and then a coefficient for each unknown. Those that are left off its end are 0.
  using Row = std::vector<int64_t>;

  /// Its place in a row.
  size_t addUnknown() { return width_++; }
  void requireZero(Row row) { equations_.push_back(std::move(row)); }
  void requireAtLeastZero(Row row) { inequalities_.push_back(std::move(row)); }

  /// False only if there is surely no solution. Equations are solved exactly. Inequalities are eliminated as Fourier
  /// and Motzkin did, which may find room between them where no integer lies. It also gives up on a system that grows
  /// large.
  bool mayHaveSolution() const;

 private:
  size_t width_ = 1;
  std::vector<Row> equations_;
  std::vector<Row> inequalities_;
};

}  // namespace irpad::affine
