#include "dialects/pir/ops.h"
#include "ops/value_list.h"

namespace irpad::pir {
namespace {

bool isBoolTensor(Type type) {
  const std::optional<TensorParts> parts = TensorParts::of(type);
  return parts ? isKeyword(parts->elementType, "b") : isUnknown(type);
}

bool isOfStack(Type type, std::string_view keyword) { return isKeyword(type, keyword) || isUnknown(type); }

constexpr Constraint kBranchCondition{"a tensor of 'b', which is bool",
                                      [](Type type) { return !TensorParts::of(type) || isBoolTensor(type); }};
constexpr Constraint kLoopCondition{"a tensor of 'b', which is bool", [](Type type) { return isBoolTensor(type); }};
constexpr Constraint kStack{"'cf.stack'", [](Type type) { return isOfStack(type, "cf.stack"); }};
constexpr Constraint kInlet{"'cf.inlet'", [](Type type) { return isOfStack(type, "cf.inlet"); }};
constexpr Constraint kOutlet{"'cf.outlet'", [](Type type) { return isOfStack(type, "cf.outlet"); }};
constexpr Constraint kContainer{"a stack, or its inlet or outlet", [](Type type) {
                                  return isOfStack(type, "cf.stack") || isOfStack(type, "cf.inlet") ||
                                         isOfStack(type, "cf.outlet");
                                }};

/// `yielded` are the operands of `yield` that become the results of `op`.
void compareYieldedTypes(OpVerifier& verifier, const Operation& op, const Operation& yield,
                         std::span<OpOperand> yielded) {
  const std::string owner = inQuotes(op.name());
  verifySameTypes(verifier, "pir-yielded-types"_code, yield, {yielded, "operand"},
                  {op.results(), "result", owner, nameRangeOf(op)}, {couldBeSameType, Severity::Warning});
}

/// Null unless the region ends in a sound yield of `count` values. `what` names the region, and `why` explains the
/// count.
const Operation* requireYield(OpVerifier& verifier, const Operation& op, const Region& region, size_t count,
                              std::string_view what, std::string_view why) {
  const Operation* last = region.front()->back();
  if (last && last->isBroken()) return nullptr;
  if (yieldOf(region) && last->operands().size() == count) return last;
  const Report report = verifier.error("pir-yield"_code, op) << "needs its " << what << " to end in a 'cf.yield' of "
                                                             << counted(count, "value") << why << ", but it ";
  if (!last) return report << "is empty";
  report.note(nameRangeOf(*last), "the last op");
  return yieldOf(region) ? report << "yields " << last->operands().size()
                         : report << "ends in " << inQuotes(last->name());
}

void verifyWrappedYields(OpVerifier& verifier, const Operation& op) {
  for (const Region* region : op.regions()) {
    const Operation* yield = yieldOf(*region);
    if (yield && !yield->isBroken()) compareYieldedTypes(verifier, op, *yield, yield->operands());
  }
}

void verifyIf(OpVerifier& verifier, const Operation& op) {
  if (op.results().empty()) return verifyWrappedYields(verifier, op);
  for (const Region* region : op.regions()) {
    const std::string_view branch = region == op.regions().front() ? "first branch" : "'else' branch";
    const Operation* yield = requireYield(verifier, op, *region, op.results().size(), branch, ", one for each result");
    if (yield) compareYieldedTypes(verifier, op, *yield, yield->operands());
  }
}

void verifyWhile(OpVerifier& verifier, const Operation& op) {
  const size_t inputs = op.operands().size() - 1;
  const size_t arguments = op.region(0).front()->arguments().size();
  if (op.results().size() != inputs || arguments != inputs) {
    verifier.error("pir-loop-values"_code, op)
        << "has " << counted(inputs, "input") << ", " << counted(arguments, "block argument") << " and "
        << counted(op.results().size(), "result") << ", but needs as many of each";
    return;
  }
  const Operation* yield =
      requireYield(verifier, op, op.region(0), inputs + 1, "body", ", the condition and each input");
  if (!yield) return;
  if (!isBoolTensor(yield->operand(0).type())) {
    verifier.warning("pir-yielded-types"_code, *yield, rangeOf(yield->operands()[0]))
        << "must start with the loop's next condition, a tensor of 'b', but starts with " << yield->operand(0).type();
  }
  compareYieldedTypes(verifier, op, *yield, yield->operands().subspan(1));
}

/// The op's first operand is one end of a stack.
bool verifyOnlyUse(OpVerifier& verifier, const Operation& op) {
  const OpOperand& own = op.operands()[0];
  for (const OpOperand& use : own.get().uses()) {
    if (&use == &own) continue;
    return (verifier.error("pir-stack"_code, op, rangeOf(own))
            << "must be the only user of " << inQuotes(rangeOf(own).of(verifier.text())))
        .note(rangeOf(use), "also used here");
  }
  return true;
}

void verifyTuplePop(OpVerifier& verifier, const Operation& op) {
  const Operation* stack = op.operand(0).definingOp();
  if (!verifyOnlyUse(verifier, op) || !stack || stack->name() != "cf.stack_create" || !stack->isWellFormed()) return;
  const Value& inlet = stack->result(1);
  if (!inlet.hasOneUse()) return;
  const Operation& push = inlet.uses().begin()->owner();
  if (push.name() != "cf.tuple_push" || !push.isWellFormed()) return;
  verifySameTypes(verifier, "pir-stack"_code, op, {op.results(), "result"},
                  {push.operands().subspan(1), "value", "the push", nameRangeOf(push)}, {isSameType});
}

OpDefinition group(std::string_view name, std::string_view summary) {
  return {.name = name,
          .summary = summary,
          .traits = Trait::NoTerminator | Trait::PureIfBodyIs,
          .operands = anyNumberOf("operands"),
          .results = anyNumberOf("results"),
          .regions = {{"body", Arity::Variadic}},
          .verify = verifyWrappedYields};
}

}  // namespace

const OpDefinition& loopYieldDefinition() {
  static const OpDefinition definition{.name = kYieldName,
                                       .summary = "Ends a loop's body with the next condition and the next inputs.",
                                       .operands = anyNumberOf("operands"),
                                       .results = anyNumberOf("results")};
  return definition;
}

// A yield is no `Trait::Terminator`, since Paddle leaves every check of it to the op around it.
std::vector<OpDefinition> controlFlowOps() {
  return {
      {.name = kYieldName,
       .summary = "Ends a region, and gives the results of the op around it.",
       .traits = Trait::YieldsResults,
       .operands = anyNumberOf("operands"),
       .results = anyNumberOf("results")},
      {.name = "pd_op.if",
       .summary = "Runs one of two regions, and gives what that yields.",
       .traits = Trait::NoTerminator,
       .operands = {{"condition", &kBranchCondition}},
       .results = anyNumberOf("results"),
       .regions = {{"then"}, {"else"}},
       .verify = verifyIf},
      {.name = "pd_op.while",
       .summary = "Runs its body while a condition holds. Each round yields the next condition and the next inputs.",
       .traits = Trait::NoTerminator,
       .operands = {{"condition", &kLoopCondition}, {"inputs", nullptr, Arity::Variadic}},
       .results = anyNumberOf("results"),
       .regions = {{"body"}},
       .verify = verifyWhile},
      {.name = "pd_op.pylayer",
       .summary = "Runs its region as a layer whose gradient the user has written.",
       .traits = Trait::NoTerminator | Trait::Unverified,
       .operands = anyNumberOf("operands"),
       .results = anyNumberOf("results"),
       .regions = {{"forward", Arity::Variadic}},
       .verify = verifyWrappedYields},
      {.name = "pd_op.assert",
       .summary = "Stops the program, and prints some tensors, unless a condition holds.",
       .operands = {{"condition"}, {"data"}},
       .results = anyNumberOf("results"),
       .attributes = {required("summarize", nullptr)}},
      group("builtin.group", "Wraps ops that a later pass treats as one."),
      group("cinn_op.group", "Wraps ops that the CINN compiler is to take over."),
      group("cinn_op.fusion", "Wraps ops that CINN is to compile into one kernel."),
      {.name = "cf.stack_create",
       .summary = "Makes a stack, on which a region saves values for the backward pass.",
       .results = {{"stack", &kStack}, {"inlet", &kInlet}, {"outlet", &kOutlet}}},
      {.name = "cf.tuple_push",
       .summary = "Saves values on a stack.",
       .operands = {{"inlet", &kInlet}, {"values", nullptr, Arity::Variadic}},
       .verify = [](OpVerifier& verifier, const Operation& op) { verifyOnlyUse(verifier, op); }},
      {.name = "cf.tuple_pop",
       .summary = "Takes from a stack the values that were saved last.",
       .operands = {{"outlet", &kOutlet}},
       .results = anyNumberOf("results"),
       .verify = verifyTuplePop},
      {.name = "cf.has_elements",
       .summary = "Tells whether a stack holds anything, which is the condition of a backward loop.",
       .operands = {{"stack", &kContainer}},
       .results = {{"result"}}},
  };
}

}  // namespace irpad::pir
