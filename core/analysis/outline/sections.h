#pragma once

#include "analysis/outline/folding.h"

namespace irpad {

/// By node: whether it is on a twig, one of very many short branches that lead only out of a large block. In a training
/// step those are the updates of the weights. Among the ops that feed them they would join every section to every
/// other. Whatever uses a twig's data is on a twig too, so they can all come last.
std::vector<bool> findTwigs(const OpGraph& graph, const Folding& folding);

struct SectionMember {
  DeviceId device = kNoDevice;
  /// The values that a cut just after it would sever.
  uint32_t liveValues = 0;
  /// Those of them that are soon used. The others span the whole neighbourhood, and are no reason to move a cut.
  uint32_t nearValues = 0;
};

/// Cuts a long run of boxes into about ten sections: where the device changes, and otherwise where the graph is
/// narrowest. If the devices alone make a picture, it is cut further only where that adds hardly a line.
std::vector<size_t> sectionSizes(std::span<const SectionMember> members);

}  // namespace irpad
