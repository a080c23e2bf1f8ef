#pragma once

#include "document/analyses.h"

namespace irpad {

struct DeviceRecord {
  /// The spelling that all its spellings share.
  std::string name;
  /// What tells it from the other effective devices or, if it is not one, from the other requested ones.
  std::string label;
  /// Its place in the page's palette.
  uint32_t color = 0;
  /// The ops that ask for it, themselves or through an op around them.
  uint32_t requested = 0;
  uint32_t assigned = 0;
  uint32_t effective = 0;
  /// The function arguments that are on it.
  uint32_t arguments = 0;
};

/// Every distinct device that the document names, in order of job, replica, task, type and index.
std::vector<DeviceRecord> deviceSummary(Document& document);

/// The lines [firstLine, lastLine] hold ops of one device.
struct DeviceStripe {
  uint32_t firstLine = 0;
  uint32_t lastLine = 0;
  std::string name;
  uint32_t color = 0;
};

/// The stripes within the lines [firstLine, lastLine], in order. Of several ops on a line, the last one counts.
std::vector<DeviceStripe> deviceStripes(Document& document, DeviceMode mode, uint32_t firstLine, uint32_t lastLine);

}  // namespace irpad
