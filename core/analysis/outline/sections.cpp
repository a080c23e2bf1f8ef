#include "analysis/outline/sections.h"

#include <algorithm>
#include <array>
#include <utility>

namespace irpad {
namespace {

/// A twig leads to at most this many ends, and each has at most this many boxes of its own.
constexpr size_t kMaxTwigEnds = 4;
constexpr uint32_t kMaxTwigBoxes = 64;
/// A block has twigs only if it has this many.
constexpr uint32_t kMinTwigs = 16;

constexpr size_t kSectionsWanted = 10;
constexpr size_t kMinSection = 24;
/// Ops on either side of a change of device. With it, moving one op to another device does not move the cuts.
constexpr size_t kMinRun = 4;
/// A stretch on one device that is a smaller part of the whole than one in this many joins the one before.
constexpr size_t kSmallestShare = 50;
/// The numbers of stretches on one device that make a picture.
constexpr size_t kMinStages = 4;
constexpr size_t kMaxStages = 12;
constexpr uint32_t kNarrow = 4;

/// The ends that a node's data reaches, as long as they are few.
class ReachedEnds {
 public:
  bool areMany() const { return count_ > kMaxTwigEnds; }
  std::span<const NodeId> few() const { return std::span(ends_).first(areMany() ? 0 : count_); }

  void add(NodeId end) {
    if (areMany() || std::find(few().begin(), few().end(), end) != few().end()) return;
    if (count_ < kMaxTwigEnds) ends_[count_] = end;
    ++count_;
  }

  void add(const ReachedEnds& other) {
    if (other.areMany()) count_ = other.count_;
    for (const NodeId end : other.few()) add(end);
  }

 private:
  std::array<NodeId, kMaxTwigEnds> ends_{};
  uint32_t count_ = 0;
};

/// An end is a node whose data nothing uses. A terminator with many operands only gathers ends.
std::vector<ReachedEnds> reachEnds(const OpGraph& graph) {
  std::vector<ReachedEnds> reached(graph.size());
  const std::span<const NodeId> order = graph.postOrder();
  for (auto next = order.rbegin(); next != order.rend(); ++next) {
    ReachedEnds& ends = reached[*next];
    for (const Edge& use : graph.outputs(*next)) {
      const bool gathers = graph.inputs(use.to).size() >= kMinTwigs && graph[use.to].isExit();
      if (use.kind == EdgeKind::Data && !gathers) ends.add(reached[use.to]);
    }
    if (!ends.areMany() && ends.few().empty()) ends.add(*next);
  }
  return reached;
}

bool startsRun(std::span<const SectionMember> members, size_t begin) {
  if (begin + kMinRun > members.size()) return false;
  const auto run = members.subspan(begin, kMinRun);
  return std::all_of(run.begin(), run.end(), [&](const SectionMember& it) { return it.device == run[0].device; });
}

bool changesDevice(std::span<const SectionMember> members, size_t cut) {
  return cut >= kMinRun && members[cut - 1].device != members[cut].device && startsRun(members, cut) &&
         startsRun(members, cut - kMinRun);
}

struct DeviceStretch {
  DeviceId device;
  size_t size;
};

/// The stretches that are mostly on one device.
std::vector<DeviceStretch> findStages(std::span<const SectionMember> members) {
  std::vector<DeviceStretch> runs;
  for (size_t at = 0; at < members.size(); ++at) {
    if (runs.empty() || (members[at].device != runs.back().device && startsRun(members, at))) {
      runs.push_back({members[at].device, 0});
    }
    ++runs.back().size;
  }
  const size_t least = std::max(kMinRun, members.size() / kSmallestShare);
  std::vector<DeviceStretch> stages{{kNoDevice, 0}};
  for (const DeviceStretch& run : runs) {
    if (stages.back().size < least) stages.back().device = run.device;
    if (run.size >= least && run.device != stages.back().device) stages.push_back({run.device, 0});
    stages.back().size += run.size;
  }
  if (stages.size() > kMaxStages) return {{kNoDevice, members.size()}};
  return stages;
}

/// The best cut within `slack` of `ideal`, and among equals the nearest.
size_t findCut(std::span<const SectionMember> members, size_t ideal, size_t slack) {
  const auto cost = [&](size_t cut) { return changesDevice(members, cut) ? 0 : 1 + members[cut - 1].nearValues; };
  size_t best = ideal;
  for (size_t step = 1; step <= slack; ++step) {
    for (const size_t cut : {ideal - step, ideal + step}) {
      if (cost(cut) < cost(best)) best = cut;
    }
  }
  return best;
}

}  // namespace

std::vector<bool> findTwigs(const OpGraph& graph, const Folding& folding) {
  std::vector<bool> isTwig(graph.size());
  if (graph.size() <= Folding::kMaxWithChains) return isTwig;
  const std::vector<ReachedEnds> reached = reachEnds(graph);

  std::vector<uint32_t> ownBoxes(graph.size());
  for (NodeId id = 0; id < graph.size(); ++id) {
    if (!folding.isFolded(id) && !reached[id].few().empty()) ++ownBoxes[reached[id].few().front()];
  }
  const auto isShort = [&](NodeId end) { return ownBoxes[end] <= kMaxTwigBoxes && !graph[end].hasChildren; };
  std::vector<uint32_t> twigsIn(graph.size());
  for (NodeId id = kRootNode + 1; id < graph.size(); ++id) {
    if (graph[id].isOp() && ownBoxes[id] > 0 && isShort(id)) ++twigsIn[graph[id].parent];
  }
  for (NodeId id = kRootNode + 1; id < graph.size(); ++id) {
    const std::span<const NodeId> ends = reached[id].few();
    isTwig[id] =
        twigsIn[graph[id].parent] >= kMinTwigs && !ends.empty() && std::all_of(ends.begin(), ends.end(), isShort);
  }
  return isTwig;
}

std::vector<size_t> sectionSizes(std::span<const SectionMember> members) {
  const std::vector<DeviceStretch> stages = findStages(members);
  const size_t target = std::max(members.size() / kSectionsWanted, kMinSection);
  std::vector<size_t> sizes;
  size_t lastCut = 0;
  const auto cutAt = [&](size_t cut) { sizes.push_back(cut - std::exchange(lastCut, cut)); };
  for (const DeviceStretch& stage : stages) {
    const size_t begin = lastCut;
    const size_t parts = (stage.size + target / 2) / target;
    for (size_t part = 1; part < parts; ++part) {
      const size_t cut = findCut(members, begin + stage.size * part / parts, stage.size / parts / 3);
      if (stages.size() < kMinStages || members[cut - 1].liveValues <= kNarrow) cutAt(cut);
    }
    cutAt(begin + stage.size);
  }
  return sizes;
}

}  // namespace irpad
