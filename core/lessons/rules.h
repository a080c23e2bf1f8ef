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
  /// For a rule about a run: a sentence for the student on how it fails. Else empty.
  std::string detail;
  /// The run that shows it, if there is one.
  std::string entry;
  std::vector<std::string> arguments;
};

/// docs/lesson-format.md has the language. `ownPipeline` is what `after pipeline` runs, and `solution` is the text
/// that `as solution` compares with.
RuleOutcome checkRule(Document& document, const std::string& rule, const std::string& ownPipeline,
                      const std::string& solution);

}  // namespace irpad
