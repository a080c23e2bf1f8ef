#pragma once

#include <string>
#include <vector>

#include "ir/operation.h"

namespace irpad {

/// A pipeline that tells one story, across dialects.
struct ReadyPipeline {
  std::string title;
  /// One sentence.
  std::string summary;
  std::string pipeline;
};

/// Those that have something to do in `root`, the most particular first.
std::vector<ReadyPipeline> readyPipelinesFor(const Operation& root);

}  // namespace irpad
