#pragma once

#include <span>

#include "source/logs/log_splitter.h"

namespace irpad {

enum class StepChange : uint8_t {
  /// The log has not shown all of this IR before, and what it has shown is as it was.
  Unknown,
  /// But for the names of values, blocks and aliases, and for spaces and comments.
  Unchanged,
  Changed,
};

/// How a section stands to those before it.
struct SectionHistory {
  StepChange change = StepChange::Unknown;
  /// Put together, these pieces of the log are the same IR as it last stood. None if the log has not shown it before.
  std::vector<SourceRange> baseline;
  /// The latest section that the baseline is taken from.
  uint32_t since = 0;
  /// True if the log has several ops of this name, and the dump does not show beyond doubt which of them it is.
  bool isUncertain = false;
  /// The symbol that a dump consists of, unless that is a module.
  std::string symbol;
};

/// A pass on a function prints only that function. So a function is compared with its last state, wherever that was
/// printed, and a module with the last module in which each function has been brought up to date. A case is compared
/// with the case before. Symbols of one name are told apart by what they hold. All in `text` that is not IR must be
/// blank. Takes time linear in the log.
std::vector<SectionHistory> traceHistory(std::string_view text, std::span<const LogSection> sections);

}  // namespace irpad
