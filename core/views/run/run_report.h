#pragma once

// All that the Run view shows of one place in a run. Its size is bounded, however long the run or large its values.

#include "views/run/run_loops.h"
#include "views/run/run_steps.h"

namespace irpad {

struct RunLook {
  /// A step, or any greater number for the end.
  uint32_t position = 0;
  /// Where the user's cursor is.
  std::optional<uint32_t> cursor;
  std::vector<RunWindow> windows;
  /// How many of the results, and of each loop's turns, are listed.
  uint32_t mostResults = 0;
  uint32_t mostTurns = 0;
};

struct RunFrame {
  /// "@f(%n = 3)", or "device 2".
  std::string call;
  /// The step that began it.
  uint32_t step = 0;
  /// How many calls that are left out led to it from the next in the list.
  uint32_t skipped = 0;
};

struct RunReport {
  /// What is wrong with each argument, or else an empty string. If any is wrong, nothing has run.
  std::vector<std::string> argumentFaults;
  std::optional<DiagnosticRecord> fault;
  /// True if the fault is only that the request was not patient.
  bool mayRunLonger = false;
  /// Those that were recorded.
  uint32_t stepCount = 0;
  /// True if the run went on after them.
  bool isCut = false;
  std::vector<RunValue> results;
  /// What the buffers among the arguments hold in the end.
  std::vector<RunValue> buffers;
  /// How many more there are of those two.
  uint32_t unlisted = 0;

  /// At most `stepCount`, which is the end.
  uint32_t position = 0;
  /// Nothing at the end of a run that has no fault.
  std::optional<StepAccount> step;
  /// Innermost first. Empty at the end of a run that has no fault.
  std::vector<RunFrame> frames;
  std::vector<RunLoop> loops;
  /// The buffers of the call, in the order of the text. Empty at the end of a run that has no fault.
  std::vector<RunValue> memory;
  /// What the name at the cursor holds, or else the results of the op there.
  std::vector<RunValue> selected;
};

/// Nothing if the document has no function, or is not fit to run.
std::optional<RunReport> reportRun(Document& document, const RunRequest& request, const RunLook& look);

}  // namespace irpad
