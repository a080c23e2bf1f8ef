#pragma once

// Constraints that the op definitions of many dialects need.

#include "ir/op_definition.h"

namespace irpad::constraints {

extern const TypeConstraint kI1, kI32, kI64, kIndex, kTensor;

extern const AttributeConstraint kUnitAttr, kBoolAttr, kI32Attr, kI64Attr, kF32Attr, kStringAttr, kTypeAttr, kArrayAttr,
    kDictionaryAttr, kElementsAttr, kSymbolRefAttr, kFlatSymbolRefAttr, kFunctionTypeAttr, kDictionaryArrayAttr,
    kDenseI32ArrayAttr, kDenseI64ArrayAttr;

}  // namespace irpad::constraints
