// What a change of sharding makes devices do. Two shardings may cut their meshes into different axes, so both are
// first broken into common factors, and then each factor is asked what it did before and what it does after.

#include <algorithm>

#include "analysis/sharding/shardings.h"
#include "support/sort.h"

namespace irpad {
namespace {

using Kind = Collective::Kind;

/// The part of a position that changes in steps from `stride` up to `end`.
struct MeshFactor {
  int64_t stride;
  int64_t end;
};

/// What a sharding does with one factor of its mesh.
struct FactorUse {
  enum class Role : uint8_t { Copies, Splits, Partial, Manual };

  Role role = Role::Copies;
  size_t dimension = 0;
  /// Into how many pieces the dimension has been cut before this factor cuts it.
  int64_t piecesBefore = 1;
  AxisRef ref = {};
};

/// Visits each axis that the sharding gives a use, with the use of its first factor.
void forEachUsedAxis(const Sharding& sharding, FunctionRef<void(FactorUse)> visit) {
  using enum FactorUse::Role;
  for (size_t dimension = 0; dimension < sharding.dimensions.size(); ++dimension) {
    int64_t pieces = 1;
    for (const AxisRef ref : sharding.axesOf(dimension)) {
      visit({Splits, dimension, pieces, ref});
      pieces *= ref.size;
    }
  }
  for (const Sharding::Partial& term : sharding.partial) visit({.role = Partial, .ref = term.axis});
  for (const AxisRef ref : sharding.manual) visit({.role = Manual, .ref = ref});
}

/// Major first. Nothing if the two have no common refinement, as with 2 × 3 and 3 × 2.
std::optional<std::vector<MeshFactor>> commonFactors(const Sharding& from, const Sharding& to) {
  std::vector<int64_t> edges;
  for (const Sharding* sharding : {&from, &to}) {
    forEachUsedAxis(*sharding, [&](FactorUse use) {
      edges.push_back(sharding->mesh->stride(use.ref));
      edges.push_back(edges.back() * use.ref.size);
    });
  }
  stableSort(edges.begin(), edges.end());
  std::vector<MeshFactor> factors;
  for (size_t upper = edges.size(); upper-- > 1;) {
    if (edges[upper] % edges[upper - 1] != 0) return std::nullopt;
    if (edges[upper] != edges[upper - 1]) factors.push_back({edges[upper - 1], edges[upper]});
  }
  return factors;
}

FactorUse useOfFactor(const Sharding& sharding, MeshFactor factor) {
  FactorUse found;
  forEachUsedAxis(sharding, [&](FactorUse use) {
    const int64_t stride = sharding.mesh->stride(use.ref);
    const int64_t end = stride * use.ref.size;
    if (factor.stride < stride || factor.end > end) return;
    const int64_t before = end / factor.end;
    found = {use.role, use.dimension, use.piecesBefore * before,
             AxisRef{use.ref.axis, use.ref.preSize * before, factor.end / factor.stride}};
  });
  return found;
}

std::optional<Kind> collectiveBetween(const FactorUse& before, const FactorUse& after) {
  using enum FactorUse::Role;
  if (after.role == Manual || after.role == Partial || before.role == Manual) return std::nullopt;
  if (before.role == Partial) return after.role == Splits ? Kind::ReduceScatter : Kind::AllReduce;
  if (before.role == Copies) return after.role == Splits ? std::optional(Kind::Slice) : std::nullopt;
  if (after.role == Copies) return Kind::AllGather;
  if (before.dimension != after.dimension) return Kind::AllToAll;
  return before.piecesBefore == after.piecesBefore ? std::nullopt : std::optional(Kind::Permute);
}

bool haveSameTiles(const Sharding& a, const Sharding& b) {
  for (size_t dimension = 0; dimension < std::max(a.dimensions.size(), b.dimensions.size()); ++dimension) {
    if (a.tileCount(dimension) != b.tileCount(dimension)) return false;
  }
  return true;
}

enum class DeviceMatch : uint8_t { Same, Reordered, Different };

DeviceMatch matchDevices(const Mesh& a, const Mesh& b) {
  if (a.isUnspecified() || b.isUnspecified()) {
    return a.isSingleDevice() || b.isSingleDevice() ? DeviceMatch::Different : DeviceMatch::Same;
  }
  if (!a.deviceType.empty() && !b.deviceType.empty() && a.deviceType != b.deviceType) return DeviceMatch::Different;
  if (a.deviceCount() != b.deviceCount()) return DeviceMatch::Different;
  if (!a.deviceNames.empty() && !b.deviceNames.empty()) {
    const HashSet<std::string_view> names(a.deviceNames.begin(), a.deviceNames.end());
    for (const std::string& name : b.deviceNames) {
      if (!names.contains(name)) return DeviceMatch::Different;
    }
    return a.deviceNames == b.deviceNames ? DeviceMatch::Same : DeviceMatch::Reordered;
  }
  if (a.deviceIds == b.deviceIds) return DeviceMatch::Same;
  // One of them lists its devices, so they are few enough to list.
  std::vector<int64_t> ids[2];
  for (int64_t position = 0; position < a.deviceCount(); ++position) {
    ids[0].push_back(a.deviceAt(position));
    ids[1].push_back(b.deviceAt(position));
  }
  if (ids[0] == ids[1]) return DeviceMatch::Same;
  for (std::vector<int64_t>& list : ids) stableSort(list.begin(), list.end());
  return ids[0] == ids[1] ? DeviceMatch::Reordered : DeviceMatch::Different;
}

class CollectivePlan {
 public:
  void add(Kind kind) { stepOf(kind); }
  void add(Kind kind, const Mesh& mesh, AxisRef ref) {
    Collective& step = stepOf(kind);
    appendAxis(step.refs, ref);
    if (!mesh.isImplied) step.axes.push_back(mesh.nameOf(ref));
  }
  std::vector<Collective> take() { return std::move(steps_); }

 private:
  Collective& stepOf(Kind kind) {
    const auto at =
        std::find_if(steps_.begin(), steps_.end(), [&](const Collective& step) { return step.kind >= kind; });
    return at != steps_.end() && at->kind == kind ? *at : *steps_.insert(at, {kind, {}});
  }

  std::vector<Collective> steps_;
};

}  // namespace

std::vector<Collective> communication(const Sharding& from, const Sharding& to) {
  const DeviceMatch devices = matchDevices(*from.mesh, *to.mesh);
  if (devices == DeviceMatch::Different) return {{Kind::Move, {}}};

  // Where the tiles stay as they are, the most that can happen is that they change hands.
  const bool keepsTiles = haveSameTiles(from, to);
  CollectivePlan plan;
  if (const auto factors = commonFactors(from, to)) {
    for (const MeshFactor factor : *factors) {
      const FactorUse before = useOfFactor(from, factor);
      const FactorUse after = useOfFactor(to, factor);
      std::optional<Kind> kind = collectiveBetween(before, after);
      if (!kind) continue;
      if (keepsTiles && before.role != FactorUse::Role::Partial) kind = Kind::Permute;
      const bool wasUnused = before.role == FactorUse::Role::Copies;
      plan.add(*kind, wasUnused ? *to.mesh : *from.mesh, wasUnused ? after.ref : before.ref);
    }
  } else {
    if (!from.partial.empty()) plan.add(Kind::AllReduce);
    plan.add(keepsTiles ? Kind::Permute : Kind::AllToAll);
  }
  if (devices == DeviceMatch::Reordered && !from.isReplicated() && !to.isReplicated()) plan.add(Kind::Permute);
  return plan.take();
}

}  // namespace irpad
