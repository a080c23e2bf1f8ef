#pragma once

// Constraints that several of TensorFlow's dialects need.

#include "builtin/shaped_types.h"
#include "ir/op_definition.h"
#include "ir/printer.h"
#include "text/parser.h"

namespace irpad::tf_type {

template <unsigned Width>
bool isIntegerTensor(const TypeConstraint& /*self*/, Type type) {
  return type.isa<TensorType>() && isSignlessInteger(elementTypeOrSelf(type), Width);
}

inline constexpr TypeConstraint kI1Tensor{"a tensor of i1", isIntegerTensor<1>};
inline constexpr TypeConstraint kI32Tensor{"a tensor of i32", isIntegerTensor<32>};

/// A string that a syntax may follow with a colon, which would otherwise be read as the start of the string's type.
inline constexpr AttributeConstraint kUntypedString{
    .summary = "a string",
    .accepts = [](const AttributeConstraint&, Attribute value) { return value.isa<StringAttr>(); },
    .read = [](Parser& parser) -> Attribute {
      const auto text = parser.parseString();
      return text ? StringAttr::get(parser.context(), *text) : Attribute();
    },
    .write = [](Printer& printer, Attribute value) { printer.printString(stringValue(value)); },
};

}  // namespace irpad::tf_type
