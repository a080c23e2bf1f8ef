#pragma once

// Whether a pass has kept what a program computes, found by running it before and after.

#include "views/run/watched_run.h"

namespace irpad {

enum class RunVerdict : uint8_t {
  Same,
  /// Floats differ, but by no more than another order of the same sums could make them.
  Rounded,
  Different,
  /// One of the two could not be run, or gave nothing to compare.
  Unchecked,
};

struct StepCheck {
  RunVerdict verdict = RunVerdict::Unchecked;
  /// A whole sentence: what was run, the first value that differs, or why nothing is known.
  std::string message;
};

/// Runs the function that `request` picks in `before`, and the one of the same name in `after`.
StepCheck checkStep(Document& before, Document& after, const RunRequest& request);

}  // namespace irpad
