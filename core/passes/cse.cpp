#include <algorithm>

#include "builtin/locations.h"
#include "ir/dominance.h"
#include "ops/rewriting/effects.h"
#include "ops/rewriting/tidying.h"
#include "passes/general_passes.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

constexpr RewritePattern kReuseResult{"reuse-result", "Uses the result of an earlier op that computes the same."};

/// Spells out all that decides an op's results, so that two ops compute the same if their keys are equal. Uniquing
/// makes that cheap: a type or a whole dictionary is one address.
class ExpressionKey {
 public:
  /// `memory` stands for the state that a read would see.
  static std::string of(const Operation& op, const void* memory = nullptr) {
    ExpressionKey key;
    key.add(memory);
    key.addOp(op, op.hasTrait(Trait::Commutative));
    return std::move(key.bytes_);
  }

 private:
  void add(uintptr_t word) { bytes_.append(reinterpret_cast<const char*>(&word), sizeof word); }
  void add(const void* address) { add(reinterpret_cast<uintptr_t>(address)); }

  /// What the op holds goes by its place in the op. Those numbers are odd, which no address is.
  uintptr_t local(const void* part) { return locals_.try_emplace(part, 2 * locals_.size() + 1).first->second; }
  uintptr_t nameOf(const Value& value) const {
    const auto found = locals_.find(&value);
    return found == locals_.end() ? reinterpret_cast<uintptr_t>(&value) : found->second;
  }

  void addOp(const Operation& op, bool inAnyOrder) {
    add(&op.operationName());
    add(op.properties().asOpaquePointer());
    add(op.attributes().asOpaquePointer());
    for (const size_t count :
         {op.operands().size(), op.results().size(), op.successors().size(), op.regions().size()}) {
      add(count);
    }
    std::vector<uintptr_t> operands;
    for (const OpOperand& operand : op.operands()) operands.push_back(nameOf(operand.get()));
    if (inAnyOrder) std::sort(operands.begin(), operands.end());
    for (const uintptr_t operand : operands) add(operand);
    for (const Value& result : op.results()) add(result.type().asOpaquePointer());
    for (const Block* successor : op.successors()) add(local(successor));
    for (const Region* region : op.regions()) {
      for (const Block& block : region->blocks()) addBlock(block);
      add(nullptr);
    }
  }

  void addBlock(const Block& block) {
    add(local(&block));
    for (const BlockArgument* argument : block.arguments()) {
      local(argument);
      add(argument->type().asOpaquePointer());
    }
    add(nullptr);
    for (const Operation& op : block.operations()) {
      // As in MLIR, two bodies must agree even in the order of commutative operands.
      addOp(op, /*inAnyOrder=*/false);
      for (const Value& result : op.results()) local(&result);
    }
    add(nullptr);
  }

  std::string bytes_;
  HashMap<const void*, uintptr_t> locals_;
};

class SubexpressionEliminator {
 public:
  explicit SubexpressionEliminator(Rewriter& rewriter) : rewriter_(rewriter) {}

  /// Nothing is erased before the end. So, as in MLIR, one run takes only the last op off a dead chain.
  void run(Operation& root) {
    Known known;
    for (const Region* region : root.regions()) visitRegion(*region, known);
    for (Operation* op : unneeded_) {
      rewriter_.begin(kEraseUnused, *op);
      rewriter_.erase(*op);
    }
  }

 private:
  /// The ops that have run whenever the one at hand does, by their keys, in the order that they were met.
  using Known = HashMap<std::string, Operation*>;

  static void forgetAfter(Known& known, size_t size) {
    while (known.size() > size) known.erase(known.end() - 1);
  }

  void visitRegion(const Region& region, Known& known) {
    // The blocks that dominate the one at hand, each with how much was known before it.
    std::vector<std::pair<const Block*, size_t>> path;
    const size_t knownOutside = known.size();
    for (const Block* block : dominance_.inTreeOrder(region)) {
      for (; !path.empty() && !dominance_.dominates(*path.back().first, *block); path.pop_back()) {
        forgetAfter(known, path.back().second);
      }
      path.emplace_back(block, known.size());
      const void* memory = block;
      for (Operation& op : block->operations()) {
        visitOp(op, known, memory);
        if (effectsOf(op).writes) memory = &op;
      }
    }
    forgetAfter(known, knownOutside);
  }

  /// `memory` is the last op of the block that might have written, or else the block.
  void visitOp(Operation& op, Known& known, const void* memory) {
    for (const Region* region : op.regions()) {
      Known nothing;
      visitRegion(*region, op.mightHaveTrait(Trait::IsolatedFromAbove) ? nothing : known);
    }
    if (!mayGoIfUnused(op)) return;
    if (hasNoUses(op)) return unneeded_.push_back(&op);
    const Effects effects = effectsOf(op);
    if (effects.allocates) return;
    const auto hasBranches = [](const Region* region) { return region->front() != region->back(); };
    if (std::any_of(op.regions().begin(), op.regions().end(), hasBranches)) return;

    // With no operand to go by, an elementwise op gives its place in the nest of loops that it stands directly in.
    const bool givesPlace = op.operands().empty() && op.hasTrait(Trait::Elementwise) && !op.hasTrait(Trait::Constant);
    const void* state = givesPlace ? op.block() : effects.reads ? memory : nullptr;
    const auto [entry, isNew] = known.try_emplace(ExpressionKey::of(op, state), &op);
    if (isNew) return void(firsts_.insert(&op));
    bool isElided = false;
    op.walk([&](const Operation& part) { isElided |= holdsElidedConstant(part); });
    if (!isElided) replace(op, *entry->second, known);
  }

  void replace(Operation& op, Operation& first, const Known& known) {
    // In a graph region a use can come before its definition. A known op must stay as its key has it, and so must any
    // later op that is like it.
    const auto isKnown = [&](const Operation& user) { return known.contains(ExpressionKey::of(user)); };
    const auto isEarlier = [&](const OpOperand& use) { return firsts_.contains(&use.owner()); };
    rewriter_.begin(kReuseResult, op);
    for (Value& result : op.results()) {
      std::vector<OpOperand*> kept;
      if (std::any_of(result.uses().begin(), result.uses().end(), isEarlier)) {
        for (OpOperand& use : result.uses()) {
          if (isKnown(use.owner())) kept.push_back(&use);
        }
      }
      rewriter_.replace(result, first.result(result.index()));
      for (OpOperand* use : kept) use->set(result);
    }
    if (hasNoUses(op)) unneeded_.push_back(&op);
    if (first.location.attribute.isa<UnknownLoc>()) first.location = op.location;
  }

  Rewriter& rewriter_;
  Dominance dominance_;
  /// Every op that has been known at some time.
  HashSet<const Operation*> firsts_;
  std::vector<Operation*> unneeded_;
};

}  // namespace

constinit const Pass kCsePass{
    "cse",
    "Computes once what is computed twice, and drops unused ops that have no effect.",
    {},
    [](Operation& root, const PassRun& run) { SubexpressionEliminator(run.rewriter).run(root); }};

}  // namespace irpad
