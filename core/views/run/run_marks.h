#pragma once

// The values of a run, for the text and the graph. A `position` is a step, or any greater number for the end.

#include "ide/inlay_hints.h"
#include "views/run/run_values.h"

namespace irpad {

/// How long a value has held what it holds.
enum class ValueAge : uint8_t {
  /// The step has given it that.
  New,
  Current,
  /// It is left from an earlier turn of a loop, or from a call that is over.
  Old,
};

struct RunHints {
  ValueAge age = ValueAge::Current;
  std::vector<InlayHint> hints;
};

std::vector<RunHints> runHints(Document& document, const RunRequest& request, uint32_t position, uint32_t from,
                               uint32_t to);

/// What the name at `offset` holds. If no name is there and `orOfOp` is true, the results of the op that is.
std::vector<RunValue> drawValuesAt(const Moment& moment, const ValueDrawer& drawer, uint32_t offset, bool orOfOp);
/// For hover.
std::vector<RunValue> runValuesAt(Document& document, const RunRequest& request, uint32_t position, uint32_t offset);

struct RunLabel {
  /// Empty if there is nothing to say.
  std::string text;
  ValueAge age = ValueAge::Current;
};

/// What comes out of the graph's box at each of `offsets`.
std::vector<RunLabel> runLabels(Document& document, const RunRequest& request, uint32_t position,
                                const std::vector<uint32_t>& offsets);

}  // namespace irpad
