#pragma once

#include "document/document.h"

namespace irpad {

/// What a program would come to on one device, if a value were split another way.
struct SplitCost {
  /// The value's sharding then: "[model, *]".
  std::string label;
  /// Of all its collectives, in one run.
  double bytes = 0;
  double peakBytes = 0;
  /// True if the figures leave something out.
  bool isPartial = false;
};

/// As the text is, with no label. Nothing unless shardings propagate in it, so that a change to one has a cost to tell.
std::optional<SplitCost> currentCost(Document& document);

/// The arguments are those of `reshard`. Nothing if that would refuse, or would bring errors into the text.
std::optional<SplitCost> costOfSplit(Document& document, uint32_t value, uint32_t dimension, uint32_t choice,
                                     bool withCompanions);

}  // namespace irpad
