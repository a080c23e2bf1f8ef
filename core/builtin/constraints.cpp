#include "builtin/constraints.h"

#include <algorithm>

#include "builtin/elements.h"
#include "ir/core_attributes.h"
#include "ir/dense_array.h"

namespace irpad::constraints {
namespace {

template <typename Class, typename Constraint, typename Subject>
bool is(const Constraint&, Subject subject) {
  return subject.template isa<Class>();
}

template <unsigned Width>
constexpr TypeConstraint signless(std::string_view summary) {
  return {summary, [](const TypeConstraint&, Type type) { return isSignlessInteger(type, Width); },
          [](Context& context) -> Type { return IntegerType::get(context, Width); }};
}

template <unsigned Width>
bool isInteger(const AttributeConstraint&, Attribute attribute) {
  return attribute.isa<IntegerAttr>() && isSignlessInteger(attribute.type(), Width);
}

template <unsigned Width>
bool isIntegerArray(const AttributeConstraint&, Attribute attribute) {
  const auto array = attribute.dyn_cast_or_null<DenseArrayAttr>();
  return array && isSignlessInteger(array.elementType(), Width);
}

bool isF32(const AttributeConstraint&, Attribute attribute) {
  const auto number = attribute.dyn_cast_or_null<FloatAttr>();
  return number && number.value().format().name == "f32";
}

bool isFlatSymbolRef(const AttributeConstraint&, Attribute attribute) {
  const auto reference = attribute.dyn_cast_or_null<SymbolRefAttr>();
  return reference && reference.isFlat();
}

bool isFunctionType(const AttributeConstraint&, Attribute attribute) {
  const auto type = attribute.dyn_cast_or_null<TypeAttr>();
  return type && type.value().isa<FunctionType>();
}

bool isDictionaryArray(const AttributeConstraint&, Attribute attribute) {
  const auto array = attribute.dyn_cast_or_null<ArrayAttr>();
  return array && std::all_of(array.elements().begin(), array.elements().end(),
                              [](Attribute element) { return element.isa<DictionaryAttr>(); });
}

constexpr std::string_view kBoolSpellings[] = {"true", "false"};

}  // namespace

constexpr TypeConstraint kI1 = signless<1>("'i1'");
constexpr TypeConstraint kI32 = signless<32>("'i32'");
constexpr TypeConstraint kI64 = signless<64>("'i64'");
constexpr TypeConstraint kIndex{"'index'", is<IndexType>,
                                [](Context& context) -> Type { return IndexType::get(context); }};
constexpr TypeConstraint kTensor{"a tensor", is<TensorType>};

constexpr AttributeConstraint kUnitAttr{"a unit attribute", is<UnitAttr>};
constexpr AttributeConstraint kBoolAttr{"true or false", isInteger<1>, kBoolSpellings};
constexpr AttributeConstraint kI32Attr{"an integer of type 'i32'", isInteger<32>};
constexpr AttributeConstraint kI64Attr{"an integer of type 'i64'", isInteger<64>};
constexpr AttributeConstraint kF32Attr{"a float of type 'f32'", isF32};
constexpr AttributeConstraint kStringAttr{"a string", is<StringAttr>};
constexpr AttributeConstraint kTypeAttr{"a type", is<TypeAttr>};
constexpr AttributeConstraint kArrayAttr{"an array", is<ArrayAttr>};
constexpr AttributeConstraint kDictionaryAttr{"a dictionary", is<DictionaryAttr>};
constexpr AttributeConstraint kElementsAttr{"a constant tensor or vector, such as dense<…>", is<ElementsAttr>};
constexpr AttributeConstraint kSymbolRefAttr{"a symbol reference", is<SymbolRefAttr>};
constexpr AttributeConstraint kFlatSymbolRefAttr{"a symbol reference with no '::'", isFlatSymbolRef};
constexpr AttributeConstraint kFunctionTypeAttr{"a function type", isFunctionType};
constexpr AttributeConstraint kDictionaryArrayAttr{"an array of dictionaries", isDictionaryArray};
constexpr AttributeConstraint kDenseI32ArrayAttr{"an array<i32: …>", isIntegerArray<32>};
constexpr AttributeConstraint kDenseI64ArrayAttr{"an array<i64: …>", isIntegerArray<64>};

}  // namespace irpad::constraints
