#pragma once

// What the factors of a rule leave unsaid: what sort of op it is, and which element goes where. The families record it
// only for a caller that has asked with `DimensionRule::recordIn`, so the verifier pays nothing for it.

#include "semantics/families.h"

namespace irpad {

/// Along one dimension of a tensor, a part has its element `i` at `start + i * step`. It may reach outside.
struct ElementRun {
  RulePlace whole;
  /// The tensor that the part is.
  size_t part;
  /// Either may be `kUnknownValue`.
  int64_t start;
  int64_t step;
  int64_t count;
  /// For padding: how many elements of the whole follow the part.
  int64_t after = 0;
};

/// A window that slides along a dimension of operand 0.
struct WindowSlide {
  int64_t dimension;
  families::Window window;
  /// The dimension that has an element for each place of the window, and how many the rule gives it.
  RulePlace output;
  int64_t places;
  /// In a convolution: the dimension of the filter that has an element for each of the window's.
  RulePlace taps = {};
};

/// How each element of one tensor, the slices, has its place in a table by way of a tensor of indices.
struct IndexLookup {
  /// A coordinate in the table is the sum of up to two terms.
  struct Axis {
    /// The component of the index that says where the slice starts.
    std::optional<int64_t> component = {};
    /// The dimension of the slices whose coordinate is added.
    std::optional<int64_t> offset = {};
    /// The size of a slice. Nothing where the coordinate picks the slice, as along a batch.
    std::optional<int64_t> extent = 1;
  };

  size_t table;
  size_t indices;
  size_t slices;
  /// One for each dimension of the table.
  std::vector<Axis> axes = {};
  /// For each dimension of the indices, that of the slices which goes with it. Nothing for the one that holds the
  /// components.
  std::vector<std::optional<int64_t>> ofIndices = {};
  /// What becomes of a slice that does not lie within the table.
  enum class Overrun : uint8_t { Unspecified, Clamped, Skipped } overrun = Overrun::Unspecified;
};

struct RuleDetails {
  RuleKind kind = RuleKind::Other;
  /// The links before this one were stated ahead of the family, to check something else.
  size_t firstLink = 0;
  /// The letters by which people know some of the factors.
  std::vector<std::pair<Factor, char>> letters;
  /// Dimensions of size 1, each with the factor that it is stretched along.
  std::vector<DimensionRule::Link> stretched;
  std::vector<ElementRun> runs;
  std::vector<WindowSlide> slides;
  std::optional<IndexLookup> lookup;
  /// The factor of a product that operand 2 cuts into groups.
  std::optional<Factor> ragged;
};

namespace families {

/// Operand 0 is cut to Python's `start:stop:step` along a dimension. See `sizeOfRange`.
void noteRange(DimensionRule& rule, int64_t dimension, std::optional<int64_t> start, std::optional<int64_t> stop,
               int64_t step);

/// A lookup as in NumPy: the dimensions of the indices take the place of those that they point along.
struct Take {
  size_t table = 0;
  size_t indices = 1;
  size_t slices;
  int64_t axis = 0;
  /// The table and the indices share this many leading dimensions.
  int64_t batchDimensions = 0;
  /// The last dimension of the indices has a component for `axis` and for each of the next axes. Its size is known.
  bool hasTuples = false;
};
/// Both the table and the indices have a rank, and the axes exist.
void noteTake(DimensionRule& rule, const Take& take);

}  // namespace families
}  // namespace irpad
