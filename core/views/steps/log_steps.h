#pragma once

#include "document/document.h"
#include "source/logs/log_history.h"

namespace irpad {

/// A `LogSection` with its `SectionHistory`, in an editor's terms.
struct LogStep {
  LogSection::Kind kind = LogSection::Kind::Dump;
  std::string title;
  std::string subject;
  uint32_t from = 0;
  uint32_t to = 0;
  uint32_t line = 0;
  StepChange change = StepChange::Unknown;
  std::vector<TextRange> baseline;
  uint32_t since = 0;
  bool isUncertain = false;
};

/// None if `text` is one plain document. It may be larger than a document can be.
std::vector<LogStep> logSteps(std::string text, bool withHistory);

/// As `Document::print`, for text that takes the place of a step: a dump of one op stays one, for in a module it would
/// seem to be the whole program.
std::string printStep(const Document& document, PrintOptions options);

}  // namespace irpad
