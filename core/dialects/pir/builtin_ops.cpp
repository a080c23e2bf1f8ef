#include "dialects/pir/ops.h"

namespace irpad::pir {
namespace {

constexpr Constraint kVec = typeOfKind<VecType>("a vec");
constexpr Constraint kInt32{
    "a 32-bit integer", [](NumberAttribute number) { return number.tag() <= NumberTag::Int32 && number.integer(); }};

/// Paddle holds two tensors to one element type and one rank, but lets their sizes pass if any one of them agrees.
bool isRefusedInVec(Type operand, Type element) {
  if (isKeyword(operand, kNullType) || isKeyword(element, kNullType)) return false;
  const std::optional<TensorParts> a = TensorParts::of(operand);
  const std::optional<TensorParts> b = TensorParts::of(element);
  if (!a || !b || a->elementType != b->elementType || a->shape.size() != b->shape.size()) return true;
  const auto differ = [](int64_t m, int64_t n) { return m != n && m >= 0 && n >= 0; };
  return !a->shape.empty() && std::equal(a->shape.begin(), a->shape.end(), b->shape.begin(), differ);
}

void verifyCombine(OpVerifier& verifier, const Operation& op) {
  const auto vec = op.result(0).type().dyn_cast<VecType>();
  if (!vec) return;
  if (vec.elements().size() != op.operands().size()) {
    verifier.error("pir-vec"_code, op) << "has " << counted(op.operands().size(), "operand") << ", but gives a vec of "
                                       << counted(vec.elements().size(), "element");
    return;
  }
  for (const OpOperand& operand : op.operands()) {
    const Type element = vec.elements()[operand.index()];
    if (couldBeSameType(operand.type(), element)) continue;
    const Severity severity = isRefusedInVec(operand.type(), element) ? Severity::Error : Severity::Warning;
    verifier.report(severity, "pir-vec"_code, op, rangeOf(operand))
        << "has operand #" << operand.index() << " of type " << operand.type() << ", but that element of its vec is "
        << element;
  }
}

void verifySlice(OpVerifier& verifier, const Operation& op) {
  const auto vec = op.operand(0).type().dyn_cast<VecType>();
  if (!vec) return;
  const int64_t index = *op.attribute<NumberAttribute>("index").integer();
  if (index < 0 || index >= static_cast<int64_t>(vec.elements().size())) {
    verifier.error("pir-vec"_code, op, "index")
        << "takes element " << index << ", counting from 0, of a vec of " << counted(vec.elements().size(), "element");
  } else if (!isSameType(vec.elements()[index], op.result(0).type())) {
    verifier.error("pir-vec"_code, op, rangeOf(op.result(0)))
        << "gives " << op.result(0).type() << ", but element " << index << " of its vec is " << vec.elements()[index];
  }
}

void verifySplit(OpVerifier& verifier, const Operation& op) {
  const auto vec = op.operand(0).type().dyn_cast<VecType>();
  if (!vec || vec.elements().size() == op.results().size()) return;
  verifier.error("pir-vec"_code, op) << "has " << counted(op.results().size(), "result") << ", but splits a vec of "
                                     << counted(vec.elements().size(), "element");
}

}  // namespace

std::vector<OpDefinition> builtinOps() {
  return {
      {.name = kModuleName,
       .summary = "Holds a program. Paddle does not print it; here it has a region for each program in the text.",
       .traits = Trait::NoTerminator | Trait::SingleBlock | Trait::IsolatedFromAbove,
       .regions = {{"program", Arity::Variadic}}},
      {.name = "builtin.parameter",
       .summary = "Reads a weight, which is stored outside the program under its name.",
       .traits = Trait::Variable,
       .results = {{"result"}},
       .attributes = {required("parameter_name", &kString)}},
      {.name = "builtin.set_parameter",
       .summary = "Stores a value as the weight of that name.",
       .operands = {{"value"}},
       .attributes = {required("parameter_name", &kString)}},
      {.name = "builtin.shadow_output",
       .summary = "Keeps a value under a name, for the caller or another program to use.",
       .operands = {{"value"}},
       .attributes = {required("output_name", &kString)}},
      {.name = "builtin.constant",
       .summary = "Gives a value that is known before the program runs.",
       .traits = Trait::Constant,
       .results = {{"result"}},
       .attributes = {required("value", nullptr)}},
      {.name = "builtin.combine",
       .summary = "Packs values into one vec, for an op that takes any number of tensors as one operand.",
       .traits = Trait::Pure,
       .operands = anyNumberOf("operands"),
       .results = {{"vec", &kVec}},
       .verify = verifyCombine},
      {.name = "builtin.slice",
       .summary = "Gives one element of a vec.",
       .traits = Trait::Pure,
       .operands = {{"vec", &kVec}},
       .results = {{"result"}},
       .attributes = {required("index", &kInt32)},
       .verify = verifySlice},
      {.name = "builtin.split",
       .summary = "Gives each element of a vec as a value of its own.",
       .traits = Trait::Pure,
       .operands = {{"vec", &kVec}},
       .results = anyNumberOf("results"),
       .verify = verifySplit},
  };
}

}  // namespace irpad::pir
