#pragma once

// The ops whose rules Paddle writes by hand. The others are in op_table.h.

#include "dialects/pir/types.h"
#include "ops/op_definition.h"
#include "ops/verifier.h"

namespace irpad::pir {

inline constexpr std::string_view kModuleName = "builtin.module";
inline constexpr std::string_view kYieldName = "cf.yield";
inline constexpr std::string_view kJitKernelName = "cinn_runtime.jit_kernel";

std::vector<OpDefinition> builtinOps();
std::vector<OpDefinition> controlFlowOps();
std::vector<OpDefinition> kernelOps();
std::vector<OpDefinition> distributedOps();
/// `cf.yield` at the end of a loop, where its operands are not simply the results of the op around it.
const OpDefinition& loopYieldDefinition();

/// The rules that hold for the attributes of any op, of which Paddle checks none.
void verifyConventions(OpVerifier& verifier, const Operation& op);

/// True for `relu(phi_kernel)` and its like.
bool isKernelName(std::string_view name);
/// True for an op that only wraps others, and prints no attributes.
bool isGroup(const OperationName& name);
/// Null unless the region ends in `cf.yield`.
const Operation* yieldOf(const Region& region);

/// What a per-result attribute such as `stop_gradient` says of `value`. Nothing if it is not set.
std::optional<bool> flagOf(const Value& value, std::string_view key);
inline constexpr std::string_view kStopGradient = "stop_gradient";
/// Newest first.
inline constexpr std::string_view kPersistableKeys[] = {"persistable", "is_persistable", "is_persisable"};

/// PIR keeps all of an op's attributes in one dictionary.
inline AttributeDefinition required(std::string_view key, const Constraint* constraint) {
  return {.name = key, .constraint = constraint, .isProperty = false};
}
inline std::vector<ValueDefinition> anyNumberOf(std::string_view name) { return {{name, nullptr, Arity::Variadic}}; }

template <typename Class>
constexpr Constraint attributeOfKind(std::string_view words) {
  return {words, constraints::is<Class>};
}
template <typename Class>
constexpr Constraint typeOfKind(std::string_view words) {
  return {words, [](Type type) { return type.isa<Class>() || isUnknown(type); }};
}
inline constexpr Constraint kString = attributeOfKind<StrAttribute>("a string");

/// Finds the dialect and the definition for the name of an op, which in PIR need not start with its dialect's.
class OpNames {
 public:
  explicit OpNames(Context& context) : context_(context) {}

  const OperationName& get(std::string_view text);
  const OperationName& loopYield();
  /// The op's name, with the definition that another version of Paddle has for it if the op is in that form.
  const OperationName& formOf(const ParsedOp& op);

 private:
  Context& context_;
  HashMap<std::string_view, const OperationName*> known_;
  /// Null for an op that has just one.
  HashMap<const OperationName*, const OperationName*> otherForms_;
  OperationName* loopYield_ = nullptr;
};

}  // namespace irpad::pir
