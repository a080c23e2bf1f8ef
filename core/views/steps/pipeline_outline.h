#pragma once

#include "document/document.h"

namespace irpad {

// A pipeline as it is written, for a view that edits it. Offsets count UTF-16 units of the pipeline.

struct WrittenPass {
  std::string name;
  /// With its options.
  TextRange range;
  /// For each option that the pass has, its items. A flag that is set has one.
  std::vector<std::vector<std::string>> options;
};

struct PipelineOutline {
  /// In the order in which they run. None if there is a fault.
  std::vector<WrittenPass> passes;
  /// Where a pass would go that is to run last, on the whole module.
  uint32_t end = 0;
  /// Empty if nothing is wrong.
  std::string fault;
  TextRange faultRange;
};

PipelineOutline outlinePipeline(Document& document, const std::string& pipeline);

}  // namespace irpad
