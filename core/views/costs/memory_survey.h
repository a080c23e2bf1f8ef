#pragma once

#include "document/document.h"

namespace irpad {

struct HeldTensor {
  std::string name;
  /// The kind of its op without the dialect, "argument" or "copy".
  std::string detail;
  double bytes = 0;
  uint32_t line = 0;
  /// Selecting it selects the tensor, or its op.
  uint32_t offset = 0;
};

/// The fullest of a run of steps.
struct MemoryPoint {
  double bytes = 0;
  uint32_t line = 0;
  uint32_t offset = 0;
};

/// What one device holds while the program runs.
struct MemorySurvey {
  /// Those that hold anything, the fullest first. A name is empty where the text gives none.
  std::vector<std::string> devices;
  double argumentBytes = 0;
  /// The part of that which the caller gives up.
  double donatedBytes = 0;
  double peakBytes = 0;
  uint32_t peakLine = 0;
  /// In the order of the steps, of which each point stands for as many as the next.
  std::vector<MemoryPoint> timeline;
  /// At the peak, the largest first.
  std::vector<HeldTensor> largest;
  /// The largest of the `wholeCount` large tensors of which every device of a mesh holds all.
  std::vector<HeldTensor> whole;
  uint32_t wholeCount = 0;
  /// The tensors that count as whole only because it is not known how they are split.
  uint32_t unsplitCount = 0;
  /// False while a compiler has yet to fuse its ops.
  bool isFused = false;
  /// What the figures leave out, a sentence each.
  std::vector<std::string> omissions;
};

/// Of `devices[device]`, or of the last if there are fewer.
MemorySurvey surveyMemory(Document& document, uint32_t device);

}  // namespace irpad
