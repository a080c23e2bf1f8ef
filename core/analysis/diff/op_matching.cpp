#include "analysis/diff/op_matching.h"

#include "ir/context.h"
#include "ops/interfaces/placement.h"
#include "ops/symbols.h"
#include "source/logs/digest.h"
#include "source/source_map.h"
#include "support/alignment.h"

namespace irpad {
namespace {

/// Ways to recognise an op in another context, the most telling first. 0 is no key.
struct OpKeys {
  /// Its kind with its symbol or node name.
  uint64_t identity = 0;
  /// Its form and that of all it depends on, in the symbol that holds it.
  uint64_t ancestry = 0;
  /// Its form, in the symbol that holds it.
  uint64_t localForm = 0;
  /// Its kind, attributes and types.
  uint64_t form = 0;
  uint64_t kind = 0;
  /// How many ops are around it.
  uint32_t depth = 0;
};

/// One of the two programs.
class KeyedProgram {
 public:
  explicit KeyedProgram(Program program)
      : counts(program.module.context().counts()), keys(counts.operations), text_(program.text) {
    digester_.defineAliases(text_);
    std::vector<uint64_t> scopes(counts.operations);
    program.module.walk([&](Operation& op) {
      const uint64_t scope = op.parentOp() ? scopes[op.parentOp()->id()] : 0;
      ops.push_back(&op);
      keys[op.id()] = keysOf(op, scope);
      scopes[op.id()] = symbolName(op) && op.parentOp() ? keys[op.id()].identity : scope;
    });
  }

  const OpKeys& operator[](const Operation* op) const { return keys[op->id()]; }

  Context::Counts counts;
  /// In text order.
  std::vector<const Operation*> ops;
  /// By id.
  std::vector<OpKeys> keys;

 private:
  OpKeys keysOf(const Operation& op, uint64_t scope) {
    OpKeys result{.form = formOf(op), .kind = hashBytes(op.name())};
    if (op.parentOp()) result.depth = keys[op.parentOp()->id()].depth + 1;
    const std::string_view name = symbolName(op) ? symbolName(op).value() : nodeField(op, NodeField::Name);
    if (!name.empty()) {
      Digest identity;
      for (const uint64_t part : {scope, result.kind, hashBytes(name)}) identity.addNumber(part);
      result.identity = identity.value();
    }
    Digest ancestry;
    for (const uint64_t part : {scope, result.form}) ancestry.addNumber(part);
    result.localForm = ancestry.value();
    for (const OpOperand& operand : op.operands()) {
      // An op that comes later has no keys yet, so cycles end here.
      const Operation* definition = operand.get().definingOp();
      ancestry.addNumber((definition ? keys[definition->id()].ancestry : 0) + operand.get().index());
    }
    result.ancestry = ancestry.value();
    return result;
  }

  uint64_t formOf(const Operation& op) {
    Digest form;
    form.addText(op.name());
    form.addNumber(op.operands().size());
    if (sourceOf(op).isLoose || op.isBroken()) {
      addOwnText(form, op);
      return form.value();
    }
    form.addNumber(hashOf(op.properties()));
    form.addNumber(hashOf(op.attributes()));
    for (const OpOperand& operand : op.operands()) form.addNumber(hashOf(operand.type()));
    for (const Value& result : op.results()) form.addNumber(hashOf(result.type()));
    return form.value();
  }

  /// All that is written of the op but its regions, its location and the spelling of names.
  void addOwnText(Digest& form, const Operation& op) const {
    const auto add = [&](std::string_view text) { form.append(digester_.digest(text, [](auto) { return 0; })); };
    SourceRange rest = sourceOf(op).range;
    for (const Region* region : op.regions()) {
      if (rangeOf(*region).empty() || !rest.contains(rangeOf(*region))) continue;
      add(SourceRange{rest.begin, rangeOf(*region).begin}.of(text_));
      rest.begin = rangeOf(*region).end;
    }
    add(rest.of(text_).substr(0, rest.of(text_).rfind(" loc(")));
  }

  /// Handles of two contexts are alike if they print alike.
  uint64_t hashOf(Handle handle) {
    if (!handle) return 0;
    const auto [entry, isNew] = hashes_.try_emplace(handle.storage()->id);
    if (isNew) entry->second = hashBytes(handle.str());
    return entry->second;
  }

  std::string_view text_;
  Digester digester_;
  HashMap<uint64_t, uint64_t> hashes_;
};

}  // namespace

// First the ops that something singles out are paired, and from each pair the operands follow. The rest are paired by
// their order among those.
class OpMatcher {
 public:
  OpMatcher(OpMatching& result, Program before, Program after)
      : result_(result),
        before_(before),
        after_(after),
        isOpTaken_(after_.counts.operations),
        isValueTaken_(after_.counts.values),
        isBlockTaken_(after_.counts.blocks) {
    result_.ops_.resize(before_.counts.operations);
    result_.values_.resize(before_.counts.values);
    result_.blocks_.resize(before_.counts.blocks);
    result_.changes_.resize(after_.counts.operations, OpChange::Added);
    result_.hasMoved_.resize(after_.counts.operations);
  }

  void run() {
    pairOps(before_.ops[0], after_.ops[0]);
    pairUnique(&OpKeys::identity);
    pairUnique(&OpKeys::ancestry);
    pairParents();
    pairInOrder(&OpKeys::ancestry);
    pairInOrder(&OpKeys::form);
    pairUnique(&OpKeys::localForm);
    pairInOrder(&OpKeys::kind);

    forEachPair(&OpMatcher::pairDefinitions);
    forEachPair(&OpMatcher::pairSurroundings);
    forEachPair(&OpMatcher::pairReplacements);
    forEachPair(&OpMatcher::judge);
  }

 private:
  using Key = uint64_t OpKeys::*;

  bool areFree(const Operation* old, const Operation* now) const {
    return !result_.counterpart(*old) && !isOpTaken_[now->id()];
  }

  /// Also pairs the ops that give the two their operands, as far as those have one ancestry.
  void pairOps(const Operation* first, const Operation* second) {
    for (std::vector pending{std::pair{first, second}}; !pending.empty();) {
      const auto [old, now] = pending.back();
      pending.pop_back();
      if (!areFree(old, now)) continue;
      result_.ops_[old->id()] = now;
      isOpTaken_[now->id()] = true;
      for (size_t i = std::min(old->operands().size(), now->operands().size()); i-- > 0;) {
        const Operation* oldInput = old->operand(i).definingOp();
        const Operation* newInput = now->operand(i).definingOp();
        if (oldInput && newInput && before_[oldInput].ancestry == after_[newInput].ancestry) {
          pending.emplace_back(oldInput, newInput);
        }
      }
    }
  }

  void pairUnique(Key key) {
    constexpr uint32_t kSeveral = ~0U;
    HashMap<uint64_t, uint32_t> olds;
    HashMap<uint64_t, uint32_t> news;
    const auto note = [&](HashMap<uint64_t, uint32_t>& positions, uint64_t value, uint32_t position) {
      if (value != 0 && !positions.try_emplace(value, position).second) positions[value] = kSeveral;
    };
    for (uint32_t i = 0; i < before_.ops.size(); ++i) {
      if (!result_.counterpart(*before_.ops[i])) note(olds, before_[before_.ops[i]].*key, i);
    }
    for (uint32_t i = 0; i < after_.ops.size(); ++i) {
      if (!isOpTaken_[after_.ops[i]->id()]) note(news, after_[after_.ops[i]].*key, i);
    }
    for (const auto& [value, position] : news) {
      const auto old = olds.find(value);
      if (position == kSeveral || old == olds.end() || old->second == kSeveral) continue;
      pairOps(before_.ops[old->second], after_.ops[position]);
    }
  }

  /// An op that is paired already has its pair for a key, and so holds the others in their place.
  void pairInOrder(Key key) {
    std::vector<uint64_t> olds;
    std::vector<uint64_t> news;
    for (const Operation* op : before_.ops) {
      const Operation* now = result_.counterpart(*op);
      olds.push_back(now ? now->id() : before_[op].*key);
    }
    for (const Operation* op : after_.ops) news.push_back(isOpTaken_[op->id()] ? op->id() : after_[op].*key);
    // Users go first, since they tell which of several like operands is the one that was kept.
    const std::vector<AlignedPair> pairs = alignSequences(olds, news);
    for (size_t i = pairs.size(); i-- > 0;) pairOps(before_.ops[pairs[i].before], after_.ops[pairs[i].after]);
  }

  /// Two loops with one header are told apart by what they hold.
  void pairParents() {
    for (size_t i = before_.ops.size(); i-- > 1;) {
      const Operation* now = result_.counterpart(*before_.ops[i]);
      if (!now || !now->parentOp()) continue;
      const OpKeys& old = before_[before_.ops[i]->parentOp()];
      if (old.localForm == after_[now->parentOp()].localForm && old.depth == after_[now->parentOp()].depth) {
        pairOps(before_.ops[i]->parentOp(), now->parentOp());
      }
    }
  }

  /// Only the ops around it that are in both programs count, so a body stays in place when its loop is replaced.
  bool hasMoved(const Operation& old, const Operation& now) const {
    const Operation* oldHolder = old.parentOp();
    while (oldHolder && !result_.counterpart(*oldHolder)) oldHolder = oldHolder->parentOp();
    const Operation* newHolder = now.parentOp();
    while (newHolder && !isOpTaken_[newHolder->id()]) newHolder = newHolder->parentOp();
    return oldHolder && result_.counterpart(*oldHolder) != newHolder;
  }

  void forEachPair(void (OpMatcher::*visit)(const Operation&, const Operation&)) {
    for (const Operation* old : before_.ops) {
      if (const Operation* now = result_.counterpart(*old)) (this->*visit)(*old, *now);
    }
  }

  void pairValues(const Value& old, const Value& now) {
    if (result_.counterpart(old) || isValueTaken_[now.id()]) return;
    result_.values_[old.id()] = &now;
    isValueTaken_[now.id()] = true;
  }

  void pairBlocks(const Block* old, const Block* now) {
    if (!old || !now || result_.counterpart(*old) || isBlockTaken_[now->id()]) return;
    result_.blocks_[old->id()] = now;
    isBlockTaken_[now->id()] = true;
    if (old->arguments().size() != now->arguments().size()) return;
    for (size_t i = 0; i < old->arguments().size(); ++i) pairValues(old->argument(i), now->argument(i));
  }

  void pairDefinitions(const Operation& old, const Operation& now) {
    for (size_t i = 0; i < std::min(old.results().size(), now.results().size()); ++i) {
      pairValues(old.result(i), now.result(i));
    }
    for (size_t i = 0; i < std::min(old.regions().size(), now.regions().size()); ++i) {
      pairBlocks(old.region(i).front(), now.region(i).front());
    }
  }

  void pairSurroundings(const Operation& old, const Operation& now) { pairBlocks(old.block(), now.block()); }

  /// A new value that is used where one that is gone was used has taken its place, and that is no change of the users.
  void pairReplacements(const Operation& old, const Operation& now) {
    if (old.operands().size() != now.operands().size()) return;
    for (size_t i = 0; i < old.operands().size(); ++i) pairValues(old.operand(i), now.operand(i));
  }

  void judge(const Operation& old, const Operation& now) {
    bool isSame = before_[&old].form == after_[&now].form && old.successors().size() == now.successors().size();
    for (size_t i = 0; isSame && i < old.operands().size(); ++i) {
      isSame = result_.counterpart(old.operand(i)) == &now.operand(i);
    }
    for (size_t i = 0; isSame && i < old.successors().size(); ++i) {
      pairBlocks(old.successors()[i], now.successors()[i]);
      isSame = result_.counterpart(*old.successors()[i]) == now.successors()[i];
    }
    const bool isMoved = hasMoved(old, now);
    result_.hasMoved_[now.id()] = isMoved;
    result_.changes_[now.id()] = !isSame ? OpChange::Changed : isMoved ? OpChange::Moved : OpChange::None;
  }

  OpMatching& result_;
  KeyedProgram before_;
  KeyedProgram after_;
  std::vector<bool> isOpTaken_;
  std::vector<bool> isValueTaken_;
  std::vector<bool> isBlockTaken_;
};

OpMatching::OpMatching(Program before, Program after) { OpMatcher(*this, before, after).run(); }

}  // namespace irpad
