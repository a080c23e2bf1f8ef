// The groups or the pairs of a collective, on the mesh.

#include <algorithm>

#include "analysis/sharding/shardings.h"
#include "ops/interfaces/collective.h"
#include "ops/interfaces/function_ends.h"
#include "views/pictures/sketch.h"

namespace irpad::pictures {
namespace {

constexpr int64_t kMostCells = 256;
constexpr int64_t kMostColumns = 16;

/// The written mesh of the nearest op, from this one outwards, that has a sharded value. Null if there is none.
std::shared_ptr<const Mesh> meshAround(Document& document, const Operation& op) {
  Shardings shardings(document.context(), document.source().text());
  for (const Operation* around = &op; around; around = around->parentOp()) {
    std::vector<const Value*> values;
    for (const Value& result : around->results()) values.push_back(&result);
    for (const OpOperand& use : around->operands()) values.push_back(&use.get());
    for (const Value* value : values) {
      const std::optional<ShardedValue> found = shardings.of(*value);
      if (found && !found->sharding->mesh->isImplied && !found->sharding->mesh->axes.empty()) {
        return found->sharding->mesh;
      }
    }
    // A compiled program has its shardings only on its inputs, and perhaps no more than the mesh that those imply.
    if (!around->hasTrait(Trait::Function) || around->regions().empty()) continue;
    for (const Value* input : inputsOf(around->region(0))) {
      const std::optional<ShardedValue> found = input->definingOp() ? shardings.of(*input) : std::nullopt;
      if (found && !found->sharding->mesh->axes.empty()) return found->sharding->mesh;
    }
  }
  return nullptr;
}

class DeviceDrawing {
 public:
  DeviceDrawing(const CollectiveOp& collective, std::shared_ptr<const Mesh> mesh, OpPicture& picture)
      : collective_(collective), mesh_(std::move(mesh)), picture_(picture) {
    for (const Numbers& group : collective.groups) ids_.insert(ids_.end(), group.begin(), group.end());
    for (const auto& [source, target] : collective.pairs) ids_.insert(ids_.end(), {source, target});
    if (mesh_) {
      for (int64_t at = 0; at < std::ssize(mesh_->deviceIds); ++at) positions_[mesh_->deviceIds[at]] = at;
    }
    // A mesh is of partitions, so it has no place for a replica.
    const bool isOnMesh = mesh_ && collective.ids != CollectiveOp::Ids::Replicas &&
                          std::ranges::any_of(ids_, [&](int64_t id) { return positionOf(id).has_value(); });
    if (!isOnMesh) mesh_ = nullptr;
    noun_ = collective.ids == CollectiveOp::Ids::Replicas               ? "replica"
            : collective.ids == CollectiveOp::Ids::Partitions && !mesh_ ? "partition"
                                                                        : "device";
  }

  void draw() {
    picture_.title = concat(char(collective_.kind[0] & ~0x20), collective_.kind.substr(1));
    collective_.kind == "collective-permute" ? describePairs() : describeGroups();

    if (ids_.empty()) return;
    layOut();
    markCells();
  }

 private:
  std::optional<int64_t> positionOf(int64_t id) const {
    if (mesh_->deviceIds.empty()) return 0 <= id && id < mesh_->deviceCount() ? std::optional(id) : std::nullopt;
    const auto found = positions_.find(id);
    return found == positions_.end() ? std::nullopt : std::optional(found->second);
  }

  /// The axes along which the members of some set differ. None unless all are on the mesh.
  std::vector<AxisRef> axesCrossedBy(std::span<const Numbers> sets) const {
    std::vector<AxisRef> axes;
    if (!mesh_ || !std::ranges::all_of(ids_, [&](int64_t id) { return positionOf(id).has_value(); })) return axes;
    for (uint32_t axis = 0; axis < mesh_->axes.size(); ++axis) {
      const AxisRef ref = mesh_->wholeAxis(axis);
      const auto crosses = [&](const Numbers& set) {
        return std::ranges::any_of(set, [&](int64_t id) { return coordinateOf(id, ref) != coordinateOf(set[0], ref); });
      };
      if (ref.size > 1 && std::ranges::any_of(sets, crosses)) axes.push_back(ref);
    }
    return axes;
  }

  int64_t coordinateOf(int64_t id, AxisRef axis) const { return mesh_->coordinate(positionOf(id).value_or(0), axis); }

  std::string along(std::span<const AxisRef> axes) const {
    std::vector<std::string> names;
    for (const AxisRef axis : axes) names.push_back(mesh_->nameOf(axis));
    return names.empty() ? "" : " along " + listed(names);
  }

  std::string action() const {
    const auto dimension = [](std::optional<int64_t> number) {
      return number ? concat(" along dimension ", *number) : "";
    };
    const std::string split = dimension(collective_.splitDimension);
    const std::string joins = dimension(collective_.joinedDimension);
    if (collective_.kind == "all-gather") return concat("gets the tensors of its whole group, joined", joins);
    if (collective_.kind == "all-reduce") return "gets the tensors of its whole group, combined into one";
    if (collective_.kind == "reduce-scatter") return concat("gets one part", split, " of its group's combined tensors");
    if (collective_.kind == "all-to-all") {
      return concat("cuts its tensor", split, ", sends a part to each of its group, and joins what it gets", joins);
    }
    return "gets the tensor of the first in its group";
  }

  void describeGroups() {
    const std::vector<Numbers>& groups = collective_.groups;
    picture_.sentence = concat("Each ", noun_, " ", action(), ". ");
    if (ids_.empty()) {
      picture_.sentence += "The op lists no groups.";
      return;
    }
    std::vector<std::string> members;
    for (const Numbers& group : groups) members.push_back(concat("{", abbreviated(joined(group, ", "), 30), "}"));
    const bool areAlike = std::ranges::all_of(groups, [&](const Numbers& g) { return g.size() == groups[0].size(); });
    picture_.sentence += concat(groups.size() == 1 ? "There is " : "There are ", counted(std::ssize(groups), "group"),
                                areAlike ? concat(" of ", groups[0].size()) : "", along(axesCrossedBy(groups)), ": ",
                                listed(members), ".");
  }

  void describePairs() {
    std::vector<Numbers> pairs;
    std::vector<std::string> arrows;
    for (const auto& [source, target] : collective_.pairs) {
      pairs.push_back({source, target});
      arrows.push_back(concat(source, "→", target));
    }
    const std::vector<AxisRef> axes = axesCrossedBy(pairs);
    picture_.sentence =
        concat("Each source sends its tensor to its target", along(axes), shiftAlong(axes), ": ",
               pairs.empty() ? "there are none" : listed(arrows), ". A ", noun_, " that is no target gets zeros.");
  }

  /// Empty unless all tensors go the same way along one axis.
  std::string shiftAlong(std::span<const AxisRef> axes) const {
    if (axes.size() != 1) return {};
    const int64_t size = axes[0].size;
    std::optional<int64_t> shift;
    bool wraps = false;
    for (const auto& [source, target] : collective_.pairs) {
      const int64_t distance = coordinateOf(target, axes[0]) - coordinateOf(source, axes[0]);
      int64_t shortest = distance < 0 ? distance + size : distance;
      if (shortest > size / 2) shortest -= size;
      if (shift.value_or(shortest) != shortest) return {};
      shift = shortest;
      wraps = wraps || shortest != distance;
    }
    return concat(", ", counted(std::abs(shift.value_or(0)), "step"), shift > 0 ? " forward" : " back",
                  wraps ? " in a ring" : "");
  }

  void layOut() {
    DeviceBoard& board = picture_.devices.emplace();
    const int64_t count = mesh_ ? mesh_->deviceCount() : std::clamp<int64_t>(std::ranges::max(ids_), 0, kMostDrawn) + 1;
    for (int64_t at = 0; at < std::min(count, kMostCells); ++at) {
      board.cells.push_back({static_cast<double>(mesh_ ? mesh_->deviceAt(at) : at)});
    }
    board.caption = !mesh_             ? concat("The ", noun_, "s by number")
                    : mesh_->isImplied ? "The mesh that the shardings imply"
                                       : concat("The mesh ", mesh_->name);
    if (count > kMostCells) board.caption += concat(": the first ", kMostCells, " of ", spellSize(count));
    board.columns = count <= 8 ? std::min<int64_t>(count, 4) : 8;
    if (!mesh_ || mesh_->axes.back().size > kMostColumns) return;

    const auto last = static_cast<uint32_t>(mesh_->axes.size() - 1);
    board.columns = mesh_->axes[last].size;
    board.acrossTitle = mesh_->nameOf(mesh_->wholeAxis(last));
    std::vector<std::string> names;
    for (uint32_t axis = 0; axis < last; ++axis) names.push_back(mesh_->nameOf(mesh_->wholeAxis(axis)));
    board.downTitle = joined(names, ", ");
    for (int64_t at = 0; last > 0 && at < std::ssize(board.cells); at += board.columns) {
      Numbers coordinates;
      for (uint32_t axis = 0; axis < last; ++axis) coordinates.push_back(mesh_->coordinate(at, mesh_->wholeAxis(axis)));
      board.rowLabels.push_back(joined(coordinates, ","));
    }
  }

  /// Null if it is not drawn.
  DeviceCell* cellOf(int64_t id) {
    const int64_t at = mesh_ ? positionOf(id).value_or(-1) : id;
    return 0 <= at && at < std::ssize(picture_.devices->cells) ? &picture_.devices->cells[at] : nullptr;
  }

  void clash(int64_t id, std::string_view fault) {
    if (DeviceCell* cell = cellOf(id)) cell->isClash = true;
    if (picture_.clash.empty()) picture_.clash = concat("The ", noun_, " ", id, " ", fault, ".");
  }

  void markCells() {
    constexpr size_t kMostMarks = 2;
    HashSet<int64_t> seen;
    for (uint32_t group = 0; group < collective_.groups.size(); ++group) {
      for (const int64_t id : collective_.groups[group]) {
        if (DeviceCell* cell = cellOf(id); cell && cell->groups.size() < kMostMarks) cell->groups.push_back(group);
        if (!seen.insert(id).second) clash(id, "is listed twice");
      }
    }
    HashSet<int64_t> reached;
    for (const auto& [source, target] : collective_.pairs) {
      if (DeviceCell* cell = cellOf(source); cell && cell->targets.size() < kMostMarks) {
        cell->targets.push_back(static_cast<double>(target));
      }
      if (!seen.insert(source).second) clash(source, "is a source twice");
      if (!reached.insert(target).second) clash(target, "is a target twice");
    }
    for (const int64_t id : ids_) {
      if (mesh_ && !positionOf(id)) clash(id, "is not on the mesh");
    }
    if (collective_.groups.empty() || collective_.kind == "collective-broadcast") return;
    for (const DeviceCell& cell : picture_.devices->cells) {
      if (cell.groups.empty()) clash(static_cast<int64_t>(cell.id), "is in no group");
    }
  }

  const CollectiveOp& collective_;
  /// Null if the ids are not those of a mesh.
  std::shared_ptr<const Mesh> mesh_;
  OpPicture& picture_;
  /// All that the op lists.
  Numbers ids_;
  HashMap<int64_t, int64_t> positions_;
  std::string_view noun_;
};

}  // namespace

void drawDevices(Document& document, const Operation& op, OpPicture& picture) {
  if (const std::optional<CollectiveOp> collective = collectiveOf(op)) {
    DeviceDrawing(*collective, meshAround(document, op), picture).draw();
  }
}

}  // namespace irpad::pictures
