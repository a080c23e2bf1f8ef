#pragma once

#include "document/document.h"
#include "ops/shapes/shape_inference.h"

namespace irpad {

/// Worked out on first use.
const InferredShapes& inferredShapesOf(Document& document);

/// A sentence on what no dimension rule has checked of the op, if its dialect relies on those. Else empty.
std::string_view uncheckedShapesOf(const Operation& op);

/// `8×?×3`, or "scalar". Empty if the value's type says all that is known.
std::string describeInferredShape(const InferredShapes& shapes, const Value& value);
std::string describeInferredShape(Document& document, const Value& value);

}  // namespace irpad
