#include "analysis/sections.h"

#include <algorithm>

namespace irpad {
namespace {

constexpr size_t kSectionsWanted = 32;
constexpr size_t kMinTarget = 24;
constexpr size_t kMaxTarget = 130;
/// Ops on either side of a change of device. With it, moving one op to another device does not move the cuts.
constexpr size_t kMinRun = 4;

bool changesDevice(std::span<const SectionMember> members, size_t cut) {
  if (cut < kMinRun || cut + kMinRun > members.size() || members[cut - 1].device == members[cut].device) return false;
  for (size_t step = 1; step < kMinRun; ++step) {
    if (members[cut + step].device != members[cut].device) return false;
    if (members[cut - 1 - step].device != members[cut - 1].device) return false;
  }
  return true;
}

/// Where the section that starts at `begin` ends.
size_t findCut(std::span<const SectionMember> members, size_t begin, size_t target) {
  const size_t latest = begin + target + target / 2;
  for (size_t cut = begin + target / 3; cut <= latest && cut < members.size(); ++cut) {
    if (changesDevice(members, cut)) return cut;
  }
  if (latest >= members.size()) return members.size();
  const auto narrowest =
      std::min_element(&members[begin + target - target / 4], &members[begin + target + target / 4],
                       [](const SectionMember& a, const SectionMember& b) { return a.liveValues < b.liveValues; });
  return narrowest - members.data() + 1;
}

}  // namespace

std::vector<size_t> sectionSizes(std::span<const SectionMember> members) {
  const size_t target = std::clamp(members.size() / kSectionsWanted, kMinTarget, kMaxTarget);
  std::vector<size_t> sizes;
  for (size_t begin = 0; begin < members.size(); begin += sizes.back()) {
    sizes.push_back(findCut(members, begin, target) - begin);
  }
  return sizes;
}

}  // namespace irpad
