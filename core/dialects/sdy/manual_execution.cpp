#include "dialects/sdy/manual_execution.h"

#include "dialects/sdy/conversions.h"
#include "dialects/sdy/propagation_hooks.h"
#include "dialects/sdy/sites.h"

namespace irpad::sdy {
namespace {

/// Every device of the mesh takes part. Along the axes that are not manual, they all do the same.
class ManualRun {
 public:
  explicit ManualRun(Activation& run) : run_(run), op_(run.op()) {
    SymbolTables symbols;
    manualAxes_ = propagationRole(op_, symbols).manualAxes;
    for (const std::string_view key : {kInShardings, kOutShardings}) {
      for (const ShardingAttr written : op_.attribute<ShardingListAttr>(key).shardings()) {
        const MeshAttr mesh = findMesh(written, op_, symbols);
        Sharding sharding{std::make_shared<const Mesh>(mesh ? toMesh(mesh) : Mesh())};
        if (!sharding.mesh->axes.empty()) sharding = toSharding(written, mesh, mesh_ = sharding.mesh);
        for (Sharding::Dimension& dimension : sharding.dimensions) {
          std::erase_if(dimension.axes, [&](AxisRef axis) { return !isManual(axis); });
        }
        (key == kInShardings ? inputs_ : outputs_).push_back(std::move(sharding));
      }
    }
  }

  void takeTurn() {
    const auto isPartial = [](const Sharding& sharding) { return !sharding.partial.empty(); };
    if (std::ranges::any_of(inputs_, isPartial) || std::ranges::any_of(outputs_, isPartial)) {
      run_.fail(RunFault::Unsupported) << "cannot be run on values that are unreduced";
    } else if (manualAxes_.empty()) {
      run_.turn() == 0 ? run_.enter(op_.region(0), run_.data(op_.operands())) : run_.give(run_.takeYielded());
    } else if (run_.hasDevices({.partitions = mesh_->deviceCount()})) {
      run_.isOnDevices() ? takeTurnOnOneDevice() : takeTurnOnAllDevices();
    }
  }

 private:
  bool isManual(AxisRef axis) const { return std::ranges::count(manualAxes_, axis.axis, &AxisRef::axis) > 0; }

  /// Where on the mesh each device is, by its number.
  std::vector<int64_t> positions() const {
    std::vector<int64_t> byDevice(mesh_->deviceCount());
    for (int64_t position = 0; position < std::ssize(byDevice); ++position) {
      byDevice[mesh_->deviceAt(position) % std::ssize(byDevice)] = position;
    }
    return byDevice;
  }

  void takeTurnOnAllDevices() {
    if (run_.turn() > 0) return assemble(positions());
    std::vector<Data> parts;
    for (const int64_t position : positions()) parts.push_back(partsAt(position));
    run_.enterOnDevices(op_.region(0), {.partitions = mesh_->deviceCount()}, std::move(parts));
  }

  /// Inside another manual computation, a device cuts its own part, and then gathers what its neighbours have made.
  void takeTurnOnOneDevice() {
    const Activation::Device device = *run_.device();
    if (device.grid.partitions != mesh_->deviceCount()) {
      return void(run_.fail(RunFault::Unsupported) << "cannot be run on another number of devices than is around it");
    }
    const int64_t own = positions()[device.partition()];
    if (run_.turn() == 0) return run_.enter(op_.region(0), partsAt(own));
    std::vector<int64_t> neighbours;
    for (int64_t position = 0; position < mesh_->deviceCount(); ++position) {
      bool isNeighbour = true;
      for (uint32_t axis = 0; axis < mesh_->axes.size(); ++axis) {
        const AxisRef whole = mesh_->wholeAxis(axis);
        isNeighbour &= isManual(whole) || mesh_->coordinate(position, whole) == mesh_->coordinate(own, whole);
      }
      if (isNeighbour) neighbours.push_back(position);
    }
    if (run_.turn() == 2) return assemble(neighbours);
    for (int64_t& neighbour : neighbours) {
      neighbour = device.number - device.partition() + mesh_->deviceAt(neighbour) % device.grid.partitions;
    }
    run_.meet(std::move(neighbours), run_.takeYielded());
  }

  static std::vector<int64_t> startsOf(const Sharding& sharding, int64_t position, Shape part) {
    std::vector<int64_t> starts;
    for (size_t axis = 0; axis < part.size(); ++axis) starts.push_back(sharding.tileIndex(position, axis) * part[axis]);
    return starts;
  }

  Data partsAt(int64_t position) {
    Data parts = run_.data(op_.operands());
    for (size_t i = 0; i < parts.size(); ++i) {
      const Tensor* whole = parts[i].tensor();
      if (!whole || inputs_[i].isReplicated() || !run_.read(parts[i])) continue;
      const std::vector<int64_t> shape = inputs_[i].localShape(whole->shape());
      if (!run_.hasRoomFor(whole->elementType(), shape) || !run_.spend(countOf(shape))) break;
      parts[i] = kernels::slice(*whole, startsOf(inputs_[i], position, shape), shape);
    }
    return parts;
  }

  /// Of devices that should hold the same part, the first is believed.
  void assemble(std::span<const int64_t> positions) {
    const Data parts = run_.takeYielded();
    for (size_t i = 0; i < outputs_.size(); ++i) {
      const Tensor* first = parts[i].tensor();
      if (!first) {
        run_.give(parts[i]);
        continue;
      }
      std::vector<int64_t> shape(first->shape().begin(), first->shape().end());
      for (size_t axis = 0; axis < shape.size(); ++axis) shape[axis] *= outputs_[i].tileCount(axis);
      if (!run_.hasRoomFor(first->elementType(), shape)) return;
      Tensor whole = Tensor::zeros(first->elementType(), shape);
      for (size_t member = positions.size(); member-- > 0;) {
        const std::optional<Tensor> part = run_.read(parts[member * outputs_.size() + i]);
        if (!part || !run_.spend(part->count())) return;
        if (!std::ranges::equal(part->shape(), first->shape())) {
          return void(run_.fail(RunFault::Undefined) << "is given parts of different shapes by its devices");
        }
        kernels::updateSlice(whole, *part, startsOf(outputs_[i], positions[member], part->shape()));
      }
      run_.give(std::move(whole));
    }
  }

  Activation& run_;
  const Operation& op_;
  Axes manualAxes_;
  std::shared_ptr<const Mesh> mesh_;
  /// With only the manual axes.
  std::vector<Sharding> inputs_;
  std::vector<Sharding> outputs_;
};

}  // namespace

void runManualComputation(Activation& run) { ManualRun(run).takeTurn(); }

}  // namespace irpad::sdy
