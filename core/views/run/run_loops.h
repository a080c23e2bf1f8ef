#pragma once

// The values of a loop, turn by turn. A loop is a block that the run enters again and again, be it the body of an op or
// the target of a branch.

#include "views/run/watched_run.h"

namespace irpad {

struct LoopTurn {
  /// Counted from 1.
  uint32_t number = 0;
  /// The one that begins it.
  uint32_t step = 0;
  /// One for each of `RunLoop::names`. It is empty if the turn has not given that a value.
  std::vector<std::string> values;
};

struct RunLoop {
  /// The name of its op, or the label of its block.
  std::string title;
  uint32_t line = 0;
  /// The arguments of its block, and then the scalars that it computes.
  std::vector<std::string> names;
  uint32_t argumentCount = 0;
  /// The first, and the last few that have begun.
  std::vector<LoopTurn> turns;
  /// True if the last of those is under way.
  bool isRunning = false;
};

/// The innermost loops around the op, innermost first. Outside any, the latest that its function has run,
/// or else those around its call. At an end that is past the recording, those of the last step in it.
std::vector<RunLoop> listLoops(const Moment& moment, uint32_t mostTurns);

}  // namespace irpad
