#pragma once

// What one step of a run does, in words for someone who is new to SSA, and the ways to get to another.

#include "views/run/run_values.h"

namespace irpad {

/// A value that is handed to a block's argument, or out of a region to a result.
struct PassedValue {
  /// Empty if the op itself makes the value, as a loop does its counter.
  std::string from;
  RunValue to;
};

struct StepAccount {
  /// `dialect.op`
  std::string op;
  /// Of the op's name.
  TextRange range;
  uint32_t line = 0;
  /// The start of the op's text.
  std::string text;
  /// Code stands between backticks.
  std::string sentence;
  /// The text of the block in which the run goes on. Empty if that is all of a function.
  TextRange block;
  /// In a graph, that block is found by this offset.
  uint32_t blockOffset = 0;
  std::vector<RunValue> operands;
  std::vector<RunValue> results;
  std::vector<PassedValue> passed;
  /// How many operands and results there was no room for.
  uint32_t leftOut = 0;
};

/// The moment must have an op.
StepAccount accountOfStep(const Moment& moment, const ValueDrawer& drawer);

enum class RunMove : uint8_t {
  Into,
  /// To the next step that is in no deeper region or call.
  Over,
  /// To the first step after this region or call.
  Out,
  Back,
  /// To the next step of the op at an offset, from the start again if there is none.
  ToOffset,
};

/// The position that a move leads to, which is the number of steps for the end. Nothing if the op at `offset` never
/// runs.
std::optional<uint32_t> moveInRun(Document& document, const RunRequest& request, uint32_t position, RunMove move,
                                  uint32_t offset);

}  // namespace irpad
