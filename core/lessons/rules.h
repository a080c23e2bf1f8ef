#pragma once

// The rules by which a lesson checks an exercise. They ask about the IR, never about how it is written.

#include "document/document.h"

namespace irpad {

struct RuleOutcome {
  bool holds = false;
  /// The quantity that missed its bound, if that is why it fails.
  std::optional<double> found;
  /// Why it fails before anything is counted: it cannot be read, or its passes cannot run. Else empty.
  std::string fault;
};

/// docs/lesson-format.md has the language. `ownPipeline` is what `after pipeline` runs.
RuleOutcome checkRule(Document& document, const std::string& rule, const std::string& ownPipeline);

}  // namespace irpad
