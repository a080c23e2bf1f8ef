#pragma once

// Ops that give the same elements another shape. `collapse_shape` and `expand_shape` do it by a *reassociation*:
// `[[0, 1], [2]]` says that dimensions 0 and 1 of the expanded shape are dimension 0 of the collapsed one.

#include "builtin/strides.h"
#include "dialects/shaped/definitions.h"

namespace irpad::shaped {

inline constexpr std::string_view kReassociation = "reassociation";
inline constexpr std::string_view kOutputShape = "static_output_shape";

/// How many dimensions each group has. The op has passed the verifier, so they follow each other.
std::vector<size_t> groupSizesOf(const Operation& op);

/// The sizes of a group multiply.
std::vector<int64_t> collapsedShape(Shape expanded, std::span<const size_t> groups);
/// Nothing if the elements of some group are known not to be evenly spaced. With `mustBeSure`, also if that is unknown.
std::optional<Strides> collapsedStrides(Shape expanded, const Strides& strides, std::span<const size_t> groups,
                                        bool mustBeSure = false);
Strides expandedStrides(Shape expanded, const Strides& strides, std::span<const size_t> groups);
/// Of a tensor or a memref. Null if its layout does not allow it.
ShapedType collapsedType(ShapedType source, std::span<const size_t> groups);
ShapedType expandedType(ShapedType source, Shape expanded, std::span<const size_t> groups);

// `container` is a tensor or a memref.

OpDefinition defineCollapse(std::string_view name, const Constraint& container);
OpDefinition defineExpand(std::string_view name, const Constraint& container);
/// The new shape is an operand, which meets `list`.
OpDefinition defineReshape(std::string_view name, const Constraint& container, const Constraint& list);

}  // namespace irpad::shaped
