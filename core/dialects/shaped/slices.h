#pragma once

// Ops whose last operands are offsets, sizes and strides: `%whole[%i, 0] [2, 4] [1, 1]`.

#include "dialects/shaped/definitions.h"
#include "ops/interfaces/slice.h"

namespace irpad::shaped {

/// The attributes that hold the numbers of the three lists.
inline constexpr std::string_view kBoxKeys[] = {"static_offsets", "static_sizes", "static_strides"};

/// Adds the three lists to a definition. Its syntax names them `$offsets`, `$sizes` and `$strides`.
OpDefinition withBox(OpDefinition definition);
/// The same for a slice. Its one operand is the whole, or its two are the part and the whole.
OpDefinition asSlice(OpDefinition definition);

/// The lists of an op that was defined in either way.
SliceOp boxOf(const Operation& op);
/// The lists have these lengths, and no offset or size is negative.
bool verifyBox(OpVerifier& verifier, const Operation& op, size_t offsets, size_t rank);
/// With `kDynamic` for each value.
std::vector<int64_t> shapeOfSizes(const IndexList& sizes);
/// The type of the box, without the `dropped` dimensions. The whole has strides if it is a memref.
ShapedType typeOfBox(ShapedType whole, const SliceOp& slice, const std::vector<bool>& dropped = {});

}  // namespace irpad::shaped
