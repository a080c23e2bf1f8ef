#include "ops/builtin_constraints.h"

#include "builtin/elements.h"
#include "ir/core_attributes.h"
#include "ir/dense_array.h"

namespace irpad::constraints {
namespace {

template <unsigned Width>
constexpr Constraint signless(std::string_view words, std::string_view plural) {
  return {.words = words,
          .test = [](Type type) { return isSignlessInteger(type, Width); },
          .plural = plural,
          .build = [](Context& context) -> Type { return IntegerType::get(context, Width); }};
}

template <unsigned Width>
constexpr Constraint denseArray(std::string_view words) {
  return {words, [](DenseArrayAttr array) { return isSignlessInteger(array.elementType(), Width); }};
}

constexpr std::string_view kBoolSpellings[] = {"true", "false"};

}  // namespace

Handle elementOf(Handle subject, size_t index) {
  if (const auto array = subject.dyn_cast<ArrayAttr>())
    return index < array.size() ? array.elements()[index] : Attribute();
  if (index > 0) return {};
  return elementTypeOrSelf(subject.isa<Type>() ? subject.cast<Type>() : subject.cast<Attribute>().type());
}

Handle typeOfAttribute(Handle subject, size_t index) {
  return index == 0 ? subject.cast<Attribute>().type() : Handle();
}

bool hasRankInBounds(const Constraint& self, Handle subject) {
  const Handle type = subject.isa<Attribute>() ? subject.cast<Attribute>().type() : subject;
  const auto shaped = type.dyn_cast_or_null<ShapedType>();
  return shaped && shaped.hasRank() && self.isWithinBounds(shaped.rank());
}

bool hasLengthInBounds(const Constraint& self, Handle subject) {
  if (const auto array = subject.dyn_cast<ArrayAttr>()) return self.isWithinBounds(static_cast<int64_t>(array.size()));
  const auto array = subject.dyn_cast<DenseArrayAttr>();
  return array && self.isWithinBounds(static_cast<int64_t>(array.size()));
}

bool hasValueInBounds(const Constraint& self, Handle subject) {
  return subject.isa<IntegerAttr>() && self.isWithinBounds(subject.cast<IntegerAttr>().toInt64());
}

constexpr Constraint kI1 = signless<1>("'i1'", "i1");
constexpr Constraint kI32 = signless<32>("'i32'", "i32");
constexpr Constraint kI64 = signless<64>("'i64'", "i64");
constexpr Constraint kIndex = exactly<IndexType>("'index'");
constexpr Constraint kInteger{"an integer", is<IntegerType>, "integers"};
constexpr Constraint kSignlessInteger{"a signless integer", [](IntegerType type) { return type.isSignless(); },
                                      "signless integers"};
constexpr Constraint kF32{"'f32'", [](FloatType type) { return type.format().name == "f32"; }, "f32"};
constexpr Constraint kFloat{"a float", is<FloatType>, "floats"};
constexpr Constraint kComplex{"a complex number", is<ComplexType>, "complex numbers"};
constexpr Constraint kTensor{"a tensor", is<TensorType>, "tensors"};
constexpr Constraint kRankedTensor{"a ranked tensor", is<RankedTensorType>, "ranked tensors"};
constexpr Constraint kVector{"a vector", is<VectorType>, "vectors"};
constexpr Constraint kMemRef{"a memref", is<BaseMemRefType>, "memrefs"};

constexpr Constraint kUnitAttr{"a unit attribute", is<UnitAttr>};
constexpr Constraint kBoolAttr{"true or false", is<BoolAttr>, "booleans", kBoolSpellings};
constexpr Constraint kIntegerAttr{"an integer", is<IntegerAttr>, "integers"};
constexpr Constraint kI32Attr = ofType<kIntegerAttr, kI32>;
constexpr Constraint kI64Attr = ofType<kIntegerAttr, kI64>;
constexpr Constraint kFloatAttr{"a float", is<FloatAttr>, "floats"};
constexpr Constraint kF32Attr = ofType<kFloatAttr, kF32>;
constexpr Constraint kStringAttr{"a string", is<StringAttr>, "strings"};
constexpr Constraint kTypeAttr{"a type", is<Type>, "types"};
constexpr Constraint kArrayAttr{"an array", is<ArrayAttr>, "arrays"};
constexpr Constraint kDictionaryAttr{"a dictionary", is<DictionaryAttr>, "dictionaries"};
constexpr Constraint kElementsAttr{"a constant tensor or vector, such as dense<…>", is<ElementsAttr>};
constexpr Constraint kDenseElementsAttr{"a dense<…>", is<DenseElementsAttr>};
constexpr Constraint kSymbolRefAttr{"a symbol reference", is<SymbolRefAttr>, "symbol references"};
constexpr Constraint kFlatSymbolRefAttr{"a symbol reference with no '::'",
                                        [](SymbolRefAttr reference) { return reference.isFlat(); },
                                        "symbol references with no '::'"};
constexpr Constraint kFunctionTypeAttr{"a function type", is<FunctionType>, "function types"};
constexpr Constraint kDictionaryArrayAttr = arrayOf<kDictionaryAttr>;
constexpr Constraint kDenseI32ArrayAttr = denseArray<32>("an array<i32: …>");
constexpr Constraint kDenseI64ArrayAttr = denseArray<64>("an array<i64: …>");

}  // namespace irpad::constraints
