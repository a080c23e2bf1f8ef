#pragma once

#include "interpreter/interpreter.h"

namespace irpad {

/// How near two floats must be to count as the same. NaNs are always the same as each other.
enum class Closeness : uint8_t {
  Exact,
  /// As near as another order of the same sums could leave them.
  Rounding,
};

/// The first way in which two runs differ.
struct RunDifference {
  /// "result 0 at [1, 2]", "argument 1 at [3]", "the shape of result 0" or "the number of results"
  std::string place;
  std::string expected;
  std::string found;
  /// True if it is in what an argument holds in the end.
  bool isInArgument = false;
};

/// Nothing if `found` gives what `expected` does. Both must have succeeded, and may be of different contexts.
///
/// A buffer is the same as a tensor of its contents. An argument counts if it is a buffer in both. Where `expected` has
/// left an element unwritten, anything will do. An argument that `argumentNames` leaves empty goes by its place.
std::optional<RunDifference> firstDifference(const RunOutcome& expected, const RunOutcome& found, Closeness closeness,
                                             std::span<const std::string> argumentNames = {});
/// The same for two values. `name` is what `place` begins with.
std::optional<RunDifference> firstDifference(const Datum& expected, const Datum& found, Closeness closeness,
                                             std::string_view name);

}  // namespace irpad
