#include <algorithm>

#include "dialects/arith/arith_constants.h"
#include "dialects/scf/scf_simplifications.h"

namespace irpad::scf {
namespace {

/// The operands of `scf.for` that come before the values that it carries.
constexpr size_t kBoundsAndStep = 3;

/// Nothing unless it is plain to see.
std::optional<WideInt> countTrips(const Operation& loop) {
  if (&loop.operand(0) == &loop.operand(1)) return 0;
  const bool isSigned = !loop.attribute("unsignedCmp");
  const auto number = [&](const Value& value) {
    const std::optional<WideInt> bits = arith::integerIn(value);
    return bits ? std::optional(bits->wrapped(arith::integerWidth(value.type()), isSigned)) : std::nullopt;
  };
  const auto lower = number(loop.operand(0));
  const auto upper = number(loop.operand(1));
  const auto step = number(loop.operand(2));
  if (!lower || !upper) return std::nullopt;
  if (*upper <= *lower) return 0;
  return step && *step > 0 ? std::optional((*upper - *lower + *step - 1) / *step) : std::nullopt;
}

bool dropTrivialLoop(Operation& op, Rewriter& rewriter) {
  const std::optional<WideInt> trips = countTrips(op);
  if (!trips) return false;
  Values carried = valuesOf(op.operands().subspan(kBoundsAndStep));
  if (trips->isZero()) return rewriter.replace(op, carried);
  Block& body = *op.region(0).front();
  const auto isFromLoop = [&](const OpOperand& given) { return given.get().parentBlock() == &body; };
  const bool tripsAreAlike = body.front() == body.back() && std::ranges::none_of(body.back()->operands(), isFromLoop);
  if (*trips != 1 && !tripsAreAlike) return false;
  carried.insert(carried.begin(), &op.operand(0));
  return rewriter.replace(op, rewriter.inlineBody(body, carried, rewriter));
}

void keepArguments(Block& block, size_t first, const Kept& kept) {
  block.eraseArguments(
      [&](const BlockArgument& argument) { return argument.index() >= first && !kept[argument.index() - first]; });
}

bool dropCarriedValues(Operation& op, Rewriter& rewriter) {
  Block& body = *op.region(0).front();
  Operation& yield = *body.back();
  Kept kept;
  HashMap<std::array<const Value*, 2>, size_t> firstWith;
  for (Value& result : op.results()) {
    Value& initial = op.operand(kBoundsAndStep + result.index());
    Value& argument = body.argument(1 + result.index());
    const Value& next = yield.operand(result.index());
    if (&next == &argument || &next == &initial || (argument.isUnused() && result.isUnused())) {
      kept.push_back(false);
      rewriter.replace(argument, initial);
      rewriter.replace(result, initial);
      continue;
    }
    const auto [twin, isNew] = firstWith.try_emplace({&initial, &next}, result.index());
    kept.push_back(isNew);
    if (isNew) continue;
    rewriter.replace(argument, body.argument(1 + twin->second));
    rewriter.replace(result, op.result(twin->second));
  }
  if (std::ranges::count(kept, false) == 0) return false;
  keepOperands(yield, 0, kept, rewriter);
  keepArguments(body, 1, kept);
  return keepResults(op, keptOf(op.operands(), kBoundsAndStep, kept), kept, rewriter);
}

/// The parts of `scf.while`. The test is given the loop's variables, and passes values on to the body or the results.
struct WhileLoop {
  explicit WhileLoop(const Operation& op) : test(*op.region(0).front()), body(*op.region(1).front()) {}

  Operation& condition() const { return *test.back(); }
  Value& passed(size_t index) const { return condition().operand(1 + index); }

  Block& test;
  Block& body;
};

bool dropLoopVariables(Operation& op, Rewriter& rewriter) {
  const WhileLoop loop(op);
  Kept kept;
  for (BlockArgument* variable : loop.test.arguments()) {
    Value& initial = op.operand(variable->index());
    const Value* next = &loop.body.back()->operand(variable->index());
    if (next->ownerBlock() == &loop.body) next = &loop.passed(next->index());
    kept.push_back(next != variable && next != &initial && !variable->isUnused());
    if (!kept.back()) rewriter.replace(*variable, initial);
  }
  if (std::ranges::count(kept, false) == 0) return false;
  keepOperands(*loop.body.back(), 0, kept, rewriter);
  keepArguments(loop.test, 0, kept);
  return keepResults(op, keptOf(op.operands(), 0, kept), Kept(op.results().size(), true), rewriter);
}

bool dropPassedValues(Operation& op, Rewriter& rewriter) {
  const WhileLoop loop(op);
  Kept kept;
  HashMap<const Value*, size_t> firstWith;
  for (Value& result : op.results()) {
    Value& passed = loop.passed(result.index());
    Value& argument = loop.body.argument(result.index());
    if (argument.isUnused() && result.isUnused()) {
      kept.push_back(false);
      continue;
    }
    const bool isFromOutside = passed.parentBlock() != &loop.test;
    const auto [twin, isNew] = firstWith.try_emplace(&passed, result.index());
    kept.push_back(isNew && !isFromOutside);
    if (kept.back()) continue;
    rewriter.replace(argument, isFromOutside ? passed : loop.body.argument(twin->second));
    rewriter.replace(result, isFromOutside ? passed : op.result(twin->second));
  }
  if (std::ranges::count(kept, false) == 0) return false;
  keepOperands(loop.condition(), 1, kept, rewriter);
  keepArguments(loop.body, 0, kept);
  return keepResults(op, valuesOf(op.operands()), kept, rewriter);
}

bool assumeCondition(Operation& op, Rewriter& rewriter) {
  const WhileLoop loop(op);
  for (BlockArgument* argument : loop.body.arguments()) {
    if (argument->isUnused() || &loop.passed(argument->index()) != &loop.condition().operand(0)) continue;
    rewriter.replace(*argument, arith::buildInteger(rewriter.atStart(loop.body), argument->type(), 1));
    return rewriter.changed(op);
  }
  return false;
}

constexpr RewritePattern kDropTrivialLoop{
    .name = "drop-trivial-loop",
    .summary = "Replaces a loop that runs once by its body, and drops one that never runs.",
    .rewrite = dropTrivialLoop},
    kDropCarriedValues{
        .name = "drop-carried-values",
        .summary = "Stops a loop from carrying a value that never changes, is not used, or is carried twice.",
        .rewrite = dropCarriedValues},
    kDropLoopVariables{.name = "drop-loop-variables",
                       .summary = "Stops a loop from carrying a value that never changes or is not used.",
                       .rewrite = dropLoopVariables},
    kDropPassedValues{
        .name = "drop-passed-values",
        .summary =
            "Stops a loop's test from passing on a value that is known outside, is not used, or is passed twice.",
        .rewrite = dropPassedValues},
    kAssumeCondition{.name = "assume-condition",
                     .summary = "Puts true for a loop's condition inside its body.",
                     .rewrite = assumeCondition};

constexpr std::array kOfFor{&kDropCarriedValues, &kDropTrivialLoop};
constexpr std::array kOfWhile{&kDropLoopVariables, &kAssumeCondition, &kDropPassedValues};

}  // namespace

constinit const Patterns kForSimplifications = kOfFor, kWhileSimplifications = kOfWhile;

}  // namespace irpad::scf
