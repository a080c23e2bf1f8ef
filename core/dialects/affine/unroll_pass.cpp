// `affine-loop-unroll`. The copies of a body run in the order that its turns had, so no dependence can break.

#include <algorithm>

#include "dialects/affine/affine_passes.h"
#include "dialects/affine/counting.h"

namespace irpad::affine {
namespace {

constexpr int64_t kFully = -1;

class Unroller {
 public:
  Unroller(Operation& op, Rewriter& rewriter)
      : op_(op), loop_{op}, rewriter_(rewriter), composer_(op.context()), count_(Count::of(loop_, composer_)) {}

  std::optional<uint64_t> turns() const { return count_.constantTurns(); }

  bool unrollFully() {
    const std::optional<uint64_t> all = turns();
    if (!all) return rewriter_.leave(op_) << "the number of its turns is not a constant";
    if (*all == 0) return rewriter_.leave(op_) << "it never runs its body";
    return unrollBy(static_cast<int64_t>(*all));
  }

  bool unrollBy(int64_t factor) {
    const std::optional<uint64_t> all = turns();
    if (factor == 1 && all != 1) return rewriter_.leave(op_) << "one copy of its body is what it has";
    if (factor > 1 && loop_.body().front() == loop_.body().back()) return rewriter_.leave(op_) << "its body is empty";
    const bool hasRest = !count_.turnsInGroupsOf(factor);
    const bool isTooShort = all && *all < static_cast<uint64_t>(factor);
    if ((hasRest || isTooShort) && rewriter_.options().flag("cleanup-unroll")) return unrollFully();
    if (isTooShort) {
      return rewriter_.leave(op_) << "it has " << counted(static_cast<int64_t>(*all), "turn")
                                  << ", which is fewer than the factor " << factor;
    }
    if (hasRest && (count_.lower.size() > 1 || count_.upper.size() > 1)) {
      return rewriter_.leave(op_)
             << "turns may be left over, and with 'min' or 'max' in its bounds no affine map says which";
    }
    const std::optional<int64_t> step = apply(AffineKind::Mul, count_.step, factor);
    if (!step) return rewriter_.leave(op_) << "its step would overflow";
    const uint64_t copies = std::min<uint64_t>(factor, kMaxCopiedOps + 2) - (hasRest ? 0 : 1);
    if (!rewriter_.mayCopy(op_, copies * countOps(loop_.body()))) return false;

    const Values initial = valuesOf(loop_.initial());
    if (!hasRest) return rewriter_.replace(op_, buildLoop({count_.lower, count_.upper, *step}, factor, initial));
    const AffineExpr first = count_.lower.front();
    const AffineExpr groups = withNumber(AffineKind::FloorDiv, count_.turns().front(), factor);
    const AffineExpr split = simplified(first + groups * *step);
    const Values halfway = buildLoop({count_.lower, {split}, *step}, factor, initial);
    // If the upper bound is below the lower, so is the split, and a loop from there would take turns that never were.
    Count rest{{split}, count_.upper, count_.step};
    if (composer_.intervalOf(groups).least.value_or(-1) < 0) rest.lower.push_back(first);
    return rewriter_.replace(op_, buildLoop(rest, 1, halfway));
  }

 private:
  /// A loop whose body is `copies` turns of the original, or just those turns if it would run once.
  Values buildLoop(const Count& count, int64_t copies, const Values& initial) {
    const BoundMap lower = composer_.bind(count.lower);
    if (count.constantTurns() == 1) {
      Value& counter = loop_.counter().isUnused() ? loop_.counter() : lower.build(rewriter_);
      return buildTurns(rewriter_, counter, copies, initial);
    }
    Operation& loop = buildLoopLike(rewriter_, loop_, lower, composer_.bind(count.upper), count.step, initial);
    Block& body = rewriter_.addBlock(loop.region(0), typesOf(loop_.body().arguments()));
    const Builder inside = rewriter_.atEnd(body);
    const Values carried = buildTurns(inside, body.argument(0), copies, valuesOf(body.arguments().subspan(1)));
    inside.create({.name = kYield, .operands = carried});
    return valuesOf(loop.results());
  }

  /// Each copy takes the values that the one before has yielded.
  Values buildTurns(const Builder& builder, Value& counter, int64_t copies, Values carried) const {
    Context& context = op_.context();
    for (int64_t turn = 0; turn < copies; ++turn) {
      const AffineExpr shifted = AffineExpr::dimension(context, 0) + turn * count_.step;
      const BoundMap next{AffineMapAttr::get(context, 1, 0, std::array{shifted}), {&counter}};
      carried.insert(carried.begin(), loop_.counter().isUnused() ? &counter : &next.build(builder));
      carried = builder.cloneBody(loop_.body(), carried);
    }
    return carried;
  }

  Operation& op_;
  ForOp loop_;
  Rewriter& rewriter_;
  Composer composer_;
  Count count_;
};

bool holdsLoop(const Operation& op) {
  bool found = false;
  op.walk([&](const Operation& inner) { found = found || (&inner != &op && inner.name() == kFor); });
  return found;
}

bool unrollInnermost(Operation& op, Rewriter& rewriter) {
  if (holdsLoop(op)) {
    return op.parentOp()->name() != kFor && rewriter.leave(op)
                                                << "it holds other loops, and only the innermost are unrolled";
  }
  if (ForOp{op}.step() <= 0) return rewriter.leave(op) << "its step is not positive";
  Unroller unroller(op, rewriter);
  const int64_t factor = rewriter.options().integer("unroll-factor").value_or(kFully);
  const uint64_t turns = unroller.turns().value_or(UINT64_MAX);
  const bool isShort = rewriter.options().flag("unroll-up-to-factor") && turns < static_cast<uint64_t>(factor);
  return factor == kFully || isShort ? unroller.unrollFully() : unroller.unrollBy(factor);
}

bool unrollShort(Operation& op, Rewriter& rewriter) {
  if (ForOp{op}.step() <= 0) return rewriter.leave(op) << "its step is not positive";
  Unroller unroller(op, rewriter);
  const int64_t threshold = rewriter.options().integer("unroll-full-threshold").value_or(0);
  if (unroller.turns().value_or(0) <= static_cast<uint64_t>(threshold)) return unroller.unrollFully();
  return rewriter.leave(op) << "it has more turns than the threshold " << threshold;
}

constexpr RewritePattern kUnrollInnermost{
    "unroll-loop", "Puts several turns of a loop into one, and adds a loop for the turns that are left over.", kFor,
    unrollInnermost};
constexpr RewritePattern kUnrollShort{"unroll-short-loop", "Replaces a loop by a copy of its body for each turn.", kFor,
                                      unrollShort};

void unrollLoops(Operation& root, const PassRun& run) {
  const std::optional<int64_t> factor = run.options.integer("unroll-factor");
  if (factor == 0) {
    run.diagnostics.error("invalid-pipeline"_code, {}) << "'unroll-factor' is a positive number, or -1 to unroll fully";
    return;
  }
  if (factor == kFully && run.options.isGiven("unroll-full-threshold")) {
    return applyOnce(root, std::array{&kUnrollShort}, run.rewriter, WalkOrder::InnerFirst);
  }
  for (int64_t round = 0; round < run.options.integer("unroll-num-reps"); ++round) {
    const uint32_t earlier = root.context().counts().operations;
    applyOnce(root, std::array{&kUnrollInnermost}, run.rewriter);
    if (root.context().counts().operations == earlier) return;
  }
}

constexpr PassOptionDefinition kUnrollOptions[] = {
    {"unroll-factor", PassOptionDefinition::Kind::Integer, "How many turns go into one, or -1 for all.", "4", kFully},
    {"unroll-up-to-factor", PassOptionDefinition::Kind::Flag, "Unrolls a loop fully if it has fewer turns than that."},
    {"unroll-num-reps", PassOptionDefinition::Kind::Integer, "How many times the innermost loops are unrolled.", "1"},
    {"unroll-full-threshold", PassOptionDefinition::Kind::Integer,
     "With the factor -1, unrolls every loop of at most this many turns, innermost or not."},
    {"cleanup-unroll", PassOptionDefinition::Kind::Flag, "Unrolls a loop fully if turns would be left over."},
};

}  // namespace

constinit const Pass kUnrollPass{"affine-loop-unroll",
                                 "Repeats the bodies of the innermost affine loops, so that they turn less often.",
                                 kUnrollOptions, unrollLoops};

}  // namespace irpad::affine
