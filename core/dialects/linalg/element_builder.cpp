#include "dialects/linalg/element_builder.h"

#include "dialects/arith/arith_attributes.h"
#include "semantics/tensor.h"

namespace irpad::linalg {
namespace {

/// The op that computes a function, for each sort of element. Empty where there is none.
struct Spellings {
  std::string_view floats;
  std::string_view integers = {};
  std::string_view booleans = {};
  std::string_view complexes = {};
};

/// By `Function`.
constexpr Spellings kSpellings[] = {
    {"math.exp"},
    {"math.log"},
    {"math.absf"},
    {"math.ceil"},
    {"math.floor"},
    {"arith.negf"},
    {"arith.divf"},
    {"math.round"},
    {"math.sqrt"},
    {"math.rsqrt"},
    {"arith.mulf"},
    {"math.tanh"},
    {"math.erf"},
    {"arith.addf", "arith.addi", "arith.ori", "complex.add"},
    {"arith.subf", "arith.subi", "", "complex.sub"},
    {"arith.mulf", "arith.muli", "arith.andi", "complex.mul"},
    {"arith.divf", "arith.divsi", "", "complex.div"},
    {"", "arith.divui"},
    {"arith.maximumf", "arith.maxsi", "arith.maxsi"},
    {"arith.minimumf", "arith.minsi", "arith.minsi"},
    {"", "arith.maxui"},
    {"", "arith.minui"},
    {"math.powf"},
};

std::string_view spellingFor(Function function, Type type) {
  const Spellings& spellings = kSpellings[static_cast<size_t>(function)];
  if (type.isa<FloatType>()) return spellings.floats;
  if (type.isa<ComplexType>()) return spellings.complexes;
  return isSignlessInteger(type, 1) ? spellings.booleans : isSignlessInteger(type) ? spellings.integers : "";
}

/// Empty if no one op does it.
std::string_view castBetween(Type from, Type to, bool isUnsigned) {
  const bool widens = scalarWidth(from) < scalarWidth(to);
  if (from.isa<FloatType>() && to.isa<FloatType>()) {
    return widens ? "arith.extf" : scalarWidth(from) > scalarWidth(to) ? "arith.truncf" : "";
  }
  if (isSignlessInteger(from) && to.isa<FloatType>()) return isUnsigned ? "arith.uitofp" : "arith.sitofp";
  if (!isSignlessInteger(to)) return {};
  if (from.isa<FloatType>()) return isUnsigned ? "arith.fptoui" : "arith.fptosi";
  if (from.isa<IndexType>()) return "arith.index_cast";
  if (!isSignlessInteger(from)) return {};
  return !widens ? "arith.trunci" : isUnsigned ? "arith.extui" : "arith.extsi";
}

}  // namespace

Value& buildNumber(const Builder& builder, Type type, double value) {
  return builder.value("arith.constant", {}, type, {{"value", Tensor::ofNumber(type, value).asConstant(type)}});
}

Value& ElementBuilder::refuse(std::string obstacle, Value& standIn) {
  if (obstacle_.empty()) obstacle_ = std::move(obstacle);
  return standIn;
}

Value& ElementBuilder::apply(Function function, const Values& operands) {
  Value& last = *operands.back();
  const Type type = last.type();
  if (operands.size() > 1 && operands[operands.size() - 2]->type() != type) {
    return refuse(concat("needs elements of one type, but has ", operands[operands.size() - 2]->type(), " and ", type),
                  last);
  }
  if (function == Function::Select) {
    if (isSignlessInteger(operands[0]->type(), 1)) return builder_.value("arith.select", operands, type);
    return refuse(concat("needs conditions of the type 'i1', but has ", operands[0]->type()), last);
  }
  const std::string_view name = spellingFor(function, type);
  if (name.empty()) {
    return refuse(concat("cannot compute ", inQuotes(kFunctionNames[static_cast<size_t>(function)]),
                         " on elements of the type ", type),
                  last);
  }
  if (type.isa<ComplexType>()) return onComplex(name, operands, type);
  if (function == Function::Square) return builder_.value(name, {&last, &last}, type);
  if (function == Function::Reciprocal) return builder_.value(name, {&buildNumber(builder_, type, 1), &last}, type);
  return builder_.value(name, operands, type);
}

Value& ElementBuilder::cast(Value& value, Type type, bool isUnsigned) {
  if (value.type() == type) return value;
  if (const auto complex = type.dyn_cast<ComplexType>(); complex && complex.elementType().isa<FloatType>()) {
    return castToComplex(value, complex, isUnsigned);
  }
  const std::string_view name = castBetween(value.type(), type, isUnsigned);
  if (!name.empty()) return builder_.value(name, {&value}, type);
  return refuse(concat("cannot cast elements of the type ", value.type(), " to its output's ", type), value);
}

Value& ElementBuilder::castToComplex(Value& value, ComplexType type, bool isUnsigned) {
  const Type part = type.elementType();
  const auto from = value.type().dyn_cast<ComplexType>();
  Values parts{&value};
  if (from)
    parts = {&onComplex("complex.re", parts, from.elementType()), &onComplex("complex.im", parts, from.elementType())};
  for (Value*& each : parts) each = &cast(*each, part, isUnsigned);
  if (!from) parts.push_back(&buildNumber(builder_, part, 0));
  return builder_.value("complex.create", parts, type);
}

// The complex dialect has no definition here that would fill in its ops' one property.
Value& ElementBuilder::onComplex(std::string_view name, const Values& operands, Type type) const {
  Context& context = builder_.context();
  const NamedAttribute flags{StringAttr::get(context, "fastmath"), arith::FastMathAttr::get(context, 0)};
  OperationState state{.name = &context.operationName(name),
                       .operands = operands,
                       .resultTypes = {type},
                       .properties = DictionaryAttr::get(context, {&flags, 1})};
  return builder_.create(state).result(0);
}

}  // namespace irpad::linalg
