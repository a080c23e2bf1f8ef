#include "dialects/sdy/conversions.h"

namespace irpad::sdy {

Mesh toMesh(MeshAttr written, std::string_view name) {
  Mesh mesh;
  mesh.name = name;
  for (size_t axis = 0; axis < written.axisNames().size(); ++axis) {
    mesh.axes.push_back({std::string(written.axisNames()[axis]), written.axisSizes()[axis]});
  }
  mesh.deviceIds.assign(written.deviceIds().begin(), written.deviceIds().end());
  return mesh;
}

AxisRef resolveAxis(AxisRefAttr axis, MeshAttr mesh) {
  const uint32_t index = *mesh.findAxis(axis.name());
  return axis.isSubAxis() ? AxisRef{index, axis.preSize(), axis.size()} : AxisRef{index, 1, mesh.axisSizes()[index]};
}

Sharding toSharding(ShardingAttr written, MeshAttr writtenMesh, std::shared_ptr<const Mesh> mesh) {
  const auto resolve = [&](AxisRefs axes) {
    std::vector<AxisRef> refs;
    for (const AxisRefAttr axis : axes) refs.push_back(resolveAxis(axis, writtenMesh));
    return refs;
  };
  Sharding sharding{std::move(mesh)};
  for (const DimensionAttr dimension : written.dimensions()) {
    sharding.dimensions.push_back(
        {resolve(dimension.axes()), dimension.isOpen(), std::max<int64_t>(dimension.priority(), 0)});
  }
  sharding.replicated = resolve(written.replicated());
  const std::string_view reduction = written.reduction();
  for (const AxisRef ref : resolve(written.unreduced())) {
    sharding.partial.push_back({ref, reduction == "max" ? "maximum" : reduction == "min" ? "minimum" : "sum"});
  }
  return sharding;
}

std::vector<AxisRefAttr> toAttributes(Context& context, const Mesh& mesh, std::span<const AxisRef> refs) {
  Axes joined;
  for (const AxisRef ref : refs) appendAxis(joined, ref);
  std::vector<AxisRefAttr> axes;
  for (const AxisRef ref : joined) {
    const int64_t subAxis[] = {ref.preSize, ref.size};
    axes.push_back(
        AxisRefAttr::get(context, mesh.axes[ref.axis].name, ref == mesh.wholeAxis(ref.axis) ? Numbers() : subAxis));
  }
  return axes;
}

ShardingAttr toAttribute(const Sharding& sharding, Attribute mesh, ShardingAttr before) {
  Context& context = mesh.context();
  std::vector<DimensionAttr> dimensions;
  for (const Sharding::Dimension& dimension : sharding.dimensions) {
    const bool mayHavePriority = before && (dimension.isOpen || !dimension.axes.empty());
    const int64_t priority =
        mayHavePriority ? before.dimensions()[dimensions.size()].priority() : DimensionAttr::kNoPriority;
    dimensions.push_back(
        DimensionAttr::get(context, toAttributes(context, *sharding.mesh, dimension.axes), dimension.isOpen, priority));
  }
  Axes unreduced;
  for (const Sharding::Partial& term : sharding.partial) unreduced.push_back(term.axis);
  const std::string_view reduction = unreduced.empty() ? "sum" : sharding.partial.front().reduction;
  return ShardingAttr::get(context, mesh, dimensions, toAttributes(context, *sharding.mesh, sharding.replicated),
                           toAttributes(context, *sharding.mesh, unreduced),
                           reduction == "sum" ? "" : reduction.substr(0, 3));
}

}  // namespace irpad::sdy
