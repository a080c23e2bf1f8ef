#pragma once

// One value of a run, as the page draws it. However large the value is, only a window of it is here.

#include "ops/interfaces/sharding.h"
#include "views/attributes/attribute_grids.h"
#include "views/run/watched_run.h"

namespace irpad {

/// What the user has chosen to see of one value.
struct RunWindow {
  /// `RunValue::key`
  std::string key;
  /// As for `elementsGrid`. If it is empty, the window follows the cells that are read and written.
  std::vector<double> start;
  uint32_t firstPart = 0;
  /// True to see a sharded tensor in one piece.
  bool isWhole = false;
};

/// What some devices hold of a value.
struct RunPart {
  std::vector<double> devices;
  /// "[0:4, 8:16]". Empty if each device has a value of its own.
  std::string slice;
  /// Nothing for a device that has not come to the value yet.
  std::optional<Grid> grid;
};

struct RunValue {
  /// The same at every step.
  std::string key;
  std::string name;
  std::string type;
  /// All of a scalar, and the start of anything else.
  std::string text;
  /// Nothing for a scalar, for a buffer that has been freed, and where there are `parts`.
  std::optional<Grid> grid;
  /// For each cell of the grid, what the step has done to it. Empty if it has done nothing to the buffer.
  std::vector<Access> marks;
  /// The same in words: "[0, 1] is read".
  std::string touch;
  /// A page of the `partCount` that there are.
  std::vector<RunPart> parts;
  uint32_t firstPart = 0;
  uint32_t partCount = 0;
  /// How a tensor that can be seen whole or in parts is split, in a sentence. Else empty.
  std::string split;
};

/// One line for a value: see `RunValue::text`.
std::string briefText(const Moment& moment, const Datum& datum);

class ValueDrawer {
 public:
  static constexpr uint32_t kPartsPerPage = 8;

  ValueDrawer(const Moment& moment, std::span<const RunWindow> windows) : moment_(moment), windows_(windows) {}

  RunValue draw(const Value& value, const Datum& datum) const;
  /// For what is no value of the IR. `named` has its key and name, and `sharded` may be null.
  RunValue draw(RunValue named, const FinalValue& value, const ShardedValue* sharded) const;

 private:
  const RunWindow& windowOf(const RunValue& drawn) const;
  void drawWhole(RunValue& drawn, const Datum& contents, std::span<const Access> marks) const;
  /// False if the tensor is not split, or is wanted whole.
  bool drawTiles(RunValue& drawn, const Datum& contents, const ShardedValue& sharded) const;
  void drawParts(RunValue& drawn, size_t count, FunctionRef<RunPart(uint32_t)> partAt) const;

  const Moment& moment_;
  std::span<const RunWindow> windows_;
};

}  // namespace irpad
