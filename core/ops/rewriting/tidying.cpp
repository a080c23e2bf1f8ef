#include "ops/rewriting/tidying.h"

#include "ir/constants.h"
#include "ops/rewriting/effects.h"

namespace irpad {
namespace {

constexpr RewritePattern kHoistConstant{"hoist-constant", "Moves a constant to the top of its function."};
constexpr RewritePattern kShareConstant{"share-constant", "Uses one constant wherever the same value is needed."};
constexpr RewritePattern kEraseUnreachable{"erase-unreachable", "Erases a block that no branch leads to."};

/// The constants at the top of one region.
class ConstantPool {
 public:
  ConstantPool(Block& top, Rewriter& rewriter) : top_(top), rewriter_(rewriter) {}

  static void gatherInside(const Operation& op, ConstantPool* outer, Rewriter& rewriter) {
    const bool keepsItsOwn =
        !outer || op.mightHaveTrait(Trait::IsolatedFromAbove | Trait::Wrapper | Trait::GraphRegions);
    for (const Region* region : op.regions()) {
      if (region->empty()) continue;
      keepsItsOwn ? ConstantPool(*region->front(), rewriter).gatherFrom(*region) : outer->gatherFrom(*region);
    }
  }

 private:
  using Key = std::array<const void*, 4>;

  void gatherFrom(const Region& region) {
    for (const Block& block : region.blocks()) {
      for (Operation* next = block.front(); Operation* op = next;) {
        next = op->next();
        const bool isConstant = op->hasTrait(Trait::Constant) && op->operands().empty() && op->results().size() == 1;
        isConstant&& isOnlyItsResults(*op) ? add(*op) : gatherInside(*op, this, rewriter_);
      }
    }
  }

  void add(Operation& op) {
    const Key key{&op.operationName(), op.properties().asOpaquePointer(), op.attributes().asOpaquePointer(),
                  op.result(0).type().asOpaquePointer()};
    const auto [entry, isNew] = known_.try_emplace(key, &op);
    if (!isNew && !holdsElidedConstant(op)) {
      rewriter_.begin(kShareConstant, op);
      rewriter_.replace(op, *entry->second);
    } else if (op.block() == &top_ && op.previous() == last_) {
      last_ = &op;
    } else {
      rewriter_.begin(kHoistConstant, op);
      rewriter_.move(op, rewriter_.atStart(top_));
      if (!last_) last_ = &op;
    }
  }

  Block& top_;
  Rewriter& rewriter_;
  HashMap<Key, Operation*> known_;
  /// Of those that stand together at the top.
  const Operation* last_ = nullptr;
};

bool eraseUnreachableIn(Region& region, Rewriter& rewriter) {
  if (region.front() == region.back()) return false;
  // The set keeps its order, so it is its own work list.
  HashSet<const Block*> reached{region.front()};
  for (size_t next = 0; next < reached.size(); ++next) {
    for (const Block* successor : reached.values()[next]->successors()) reached.insert(successor);
  }
  if (std::distance(region.blocks().begin(), region.blocks().end()) == std::ssize(reached)) return false;
  rewriter.begin(kEraseUnreachable, *region.parentOp());
  rewriter.eraseBlocks(region, [&](const Block& block) { return !reached.contains(&block); });
  return true;
}

}  // namespace

constinit const RewritePattern kEraseUnused{
    .name = "erase-unused",
    .summary = "Erases an op whose results are not used, and that has no other effect.",
    .rewrite = [](Operation& op, Rewriter& rewriter) {
      return hasNoUses(op) && mayGoIfUnused(op) && rewriter.erase(op);
    }};

void gatherConstants(Operation& root, Rewriter& rewriter) { ConstantPool::gatherInside(root, nullptr, rewriter); }

bool eraseUnreachableBlocks(Operation& root, Rewriter& rewriter) {
  bool hasChanged = false;
  root.walk([&](const Operation& op) {
    for (Region* region : op.regions()) hasChanged |= eraseUnreachableIn(*region, rewriter);
  });
  return hasChanged;
}

}  // namespace irpad
