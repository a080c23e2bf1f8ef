// An op or an argument is dead until it is shown to be needed, so those that only serve each other go too.

#include <algorithm>

#include "ops/interfaces/control_flow.h"
#include "ops/op_definition.h"
#include "ops/rewriting/effects.h"
#include "ops/rewriting/tidying.h"

namespace irpad {
namespace {

constexpr RewritePattern kDropArgument{"drop-block-argument", "Stops passing a block a value that it does not need."};

/// True if what the op passes to each successor is one of its groups of operands, so that it can be made with less.
bool passesWholeGroups(const Operation& branch) {
  return branch.isWellFormed() && passedValuesOf(branch).size() == branch.successors().size() &&
         std::ranges::all_of(branch.definition()->successors, [](const auto& way) { return way.arity == Arity::One; });
}

class Liveness {
 public:
  Liveness(Operation& root, bool tracksArguments) : root_(root) {
    if (tracksArguments) findPassedValues();
    // The set keeps its order, so it is its own work list.
    needed_.insert(&root);
    for (size_t next = 0; next < needed_.size(); ++next) visit(*needed_.values()[next]);
  }

  std::span<Operation* const> neededOps() const { return needed_.values(); }
  bool isNeeded(Operation& op) const { return needed_.contains(&op); }
  bool isNeeded(const Value& argument) const { return !incoming_.contains(&argument); }
  bool isNeeded(const OpOperand& operand) const {
    const auto found = targets_.find(&operand);
    return found == targets_.end() || isNeeded(*found->second);
  }

 private:
  void findPassedValues() {
    std::vector<const Block*> fixed;
    root_.walk([&](const Operation& op) {
      if (op.successors().empty()) return;
      if (!passesWholeGroups(op))
        return void(fixed.insert(fixed.end(), op.successors().begin(), op.successors().end()));
      for (size_t way = 0; const std::span<OpOperand> passed : passedValuesOf(op)) {
        for (const BlockArgument* argument : op.successors()[way++]->arguments()) {
          targets_[&passed[argument->index()]] = argument;
          incoming_[argument].push_back(&passed[argument->index()].get());
        }
      }
    });
    for (const Block* block : fixed) {
      for (const BlockArgument* argument : block->arguments()) need(*argument);
    }
  }

  void visit(const Operation& op) {
    forEachChildOp(op, [&](Operation& child) {
      if (!mayGoIfUnused(child)) needed_.insert(&child);
    });
    if (&op == &root_) return;
    for (const OpOperand& operand : op.operands()) {
      if (!targets_.contains(&operand)) need(operand.get());
    }
  }

  void need(const Value& first) {
    for (values_.push_back(&first); !values_.empty();) {
      const Value* value = values_.back();
      values_.pop_back();
      if (Operation* definition = value->definingOp()) {
        needed_.insert(definition);
      } else if (const auto found = incoming_.find(value); found != incoming_.end()) {
        values_.insert(values_.end(), found->second.begin(), found->second.end());
        incoming_.erase(found);
      }
    }
  }

  Operation& root_;
  HashSet<Operation*> needed_;
  /// The argument that each operand of a branch is passed to.
  HashMap<const OpOperand*, const Value*> targets_;
  /// What is passed to each argument that is not known to be needed yet.
  HashMap<const Value*, std::vector<const Value*>> incoming_;
  std::vector<const Value*> values_;
};

void passOnlyNeeded(Operation& branch, const Liveness& liveness, Rewriter& rewriter) {
  NewOp lighter{.name = branch.name(), .successors = {branch.successors().begin(), branch.successors().end()}};
  for (const NamedAttribute& entry : branch.allAttributes().entries())
    lighter.attributes.emplace_back(entry.name.value(), entry.value);
  for (size_t group = 0; group < branch.definition()->operands.size(); ++group) {
    Values& kept = lighter.operandGroups.emplace_back();
    for (const OpOperand& operand : operandGroup(branch, group)) {
      if (liveness.isNeeded(operand)) kept.push_back(&operand.get());
    }
  }
  rewriter.begin(kDropArgument, branch);
  rewriter.create(lighter);
  rewriter.erase(branch);
}

}  // namespace

bool eraseUnneeded(Operation& root, Rewriter& rewriter, bool dropsArguments) {
  const Liveness liveness(root, dropsArguments);
  std::vector<Operation*> dead;
  std::vector<Operation*> branches;
  for (Operation* op : liveness.neededOps()) {
    forEachChildOp(*op, [&](Operation& child) {
      if (!liveness.isNeeded(child)) dead.push_back(&child);
    });
    const auto isNeeded = [&](const OpOperand& operand) { return liveness.isNeeded(operand); };
    if (!op->successors().empty() && !std::ranges::all_of(op->operands(), isNeeded)) branches.push_back(op);
  }

  for (Operation* op : dead) op->dropUses();
  for (Operation* branch : branches) passOnlyNeeded(*branch, liveness, rewriter);
  for (const Operation* branch : branches) {
    for (Block* block : branch->successors()) {
      block->eraseArguments([&](const BlockArgument& argument) { return !liveness.isNeeded(argument); });
    }
  }
  for (Operation* op : dead) {
    rewriter.begin(kEraseUnused, *op);
    rewriter.erase(*op);
  }
  return !dead.empty() || !branches.empty();
}

}  // namespace irpad
