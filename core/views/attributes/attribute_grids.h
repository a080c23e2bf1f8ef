#pragma once

// Tensors and affine maps as tables of values. A grid is a window of bounded size, however large its subject.

#include <optional>
#include <string>
#include <vector>

#include "ir/handle.h"
#include "support/function_ref.h"

namespace irpad {

/// Coordinates are doubles because they cross to JavaScript.
struct GridAxis {
  std::string name;
  /// Absent for a variable, which takes any value.
  std::optional<double> size;
  double start = 0;
  /// 1 for an axis that is held at `start`.
  uint32_t shown = 1;
};

struct GridCell {
  /// Unlike `value`, it tells any two numbers apart.
  std::string text;
  /// Absent for what is not a finite number.
  std::optional<double> value;
  /// A zero that a sparse tensor does not store, or a point outside a set.
  bool isAbsent = false;
};

struct Grid {
  /// The last runs along a row and, if `spannedAxes` is 2, the one before it runs down the columns.
  std::vector<GridAxis> axes;
  uint32_t spannedAxes = 0;
  /// In row-major order.
  std::vector<GridCell> cells;
  /// Of all the finite values, those outside the window too.
  std::optional<GridCell> least;
  std::optional<GridCell> greatest;
  bool holdsFloats = false;
  bool isSplat = false;
};

struct SparseEntry {
  std::string index;
  std::string value;
};

struct SparseListing {
  /// The first few.
  std::vector<SparseEntry> entries;
  double count = 0;
};

// `start` gives the first coordinate on each axis. What it lacks, or has out of bounds, is made good.

/// Gives `grid` the axes of a window on a tensor, of about `side` by `side` cells at most.
void frameWindow(Grid& grid, std::span<const int64_t> shape, std::span<const double> start, int64_t side);
/// Calls `cellAt` for each point of the window that `grid.axes` describe.
void fillCells(Grid& grid, FunctionRef<GridCell(std::span<const int64_t>)> cellAt);

/// For elements attributes and dense arrays whose values can be known.
std::optional<Grid> elementsGrid(Handle handle, std::span<const double> start);
/// For affine maps and integer sets, tried on sample points. The axes have the names that `written` declares.
std::optional<Grid> samplesGrid(Handle handle, std::string_view written, std::span<const double> start);
std::optional<SparseListing> sparseListing(Handle handle);

}  // namespace irpad
