#pragma once

// Between Shardy's attributes and the model that all notations share.

#include "dialects/sdy/attributes.h"
#include "ops/interfaces/sharding.h"

namespace irpad::sdy {

Mesh toMesh(MeshAttr written, std::string_view name = {});
/// The axis must be in the mesh.
AxisRef resolveAxis(AxisRefAttr axis, MeshAttr mesh);
/// It must have passed `checkAxes`.
Sharding toSharding(ShardingAttr written, MeshAttr writtenMesh, std::shared_ptr<const Mesh> mesh);

/// Neighbouring factors of an axis are joined, as Shardy demands.
std::vector<AxisRefAttr> toAttributes(Context& context, const Mesh& mesh, std::span<const AxisRef> refs);
/// `mesh` is a `MeshAttr` or a symbol. Priorities are spelled as in `before`, and left out if that is null.
ShardingAttr toAttribute(const Sharding& sharding, Attribute mesh, ShardingAttr before = {});

}  // namespace irpad::sdy
