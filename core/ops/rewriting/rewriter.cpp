#include "ops/rewriting/rewriter.h"

#include <utility>

#include "ops/rewriting/history.h"
#include "source/source_map.h"

namespace irpad {
namespace {

std::vector<Block*> takeBlocks(Region& region) {
  std::vector<Block*> taken;
  for (Block& block : region.blocks()) taken.push_back(&block);
  region.removeBlocks([](const Block&) { return true; });
  return taken;
}

}  // namespace

void Rewriter::begin(const RewritePattern& pattern, Operation& op) {
  goTo((op.block() ? before(op) : atEnd(*op.region(0).front())).onBehalfOf(op));
  if (history_) history_->begin(pattern, op);
}

void Rewriter::made(Operation& op, const Operation* from) {
  enqueue(op);
  indexBranch(op);
  if (history_ && from) history_->made(op, *from);
}

void Rewriter::copied(Operation& copy, const Operation& original) {
  indexBranch(copy);
  if (worklist_) copy.walk([&](Operation& op) { enqueue(op); });
  if (history_) history_->copied(copy, original);
}

void Rewriter::replace(Value& value, Value& by) {
  if (Origins* origins = value.context().origins()) origins->derive(by, value);
  if (history_ && value.definingOp() && by.definingOp()) history_->replaced(*value.definingOp(), *by.definingOp());
  enqueueDefinition(by);
  for (const OpOperand& use : value.uses()) enqueue(use.owner());
  value.replaceAllUsesWith(by);
  enqueueDefinition(value);
}

bool Rewriter::replace(Operation& op, const Values& by) {
  assert(by.size() == op.results().size());
  for (Value& result : op.results()) replace(result, *by[result.index()]);
  return erase(op);
}

void Rewriter::forget(Operation& op) {
  op.walk([&](const Operation& gone) {
    setState(gone, State::Erased);
    if (history_) history_->erased(gone);
  });
  if (worklist_) {
    op.walk([&](const Operation& gone) {
      for (const OpOperand& operand : gone.operands()) enqueueDefinition(operand.get());
    });
  }
  op.dropUses();
}

void Rewriter::stepOver(const Operation& op) {
  if (before_ != &op) return;
  block_ = op.block();
  before_ = op.next();
}

bool Rewriter::erase(Operation& op) {
  stepOver(op);
  forget(op);
  op.erase();
  return true;
}

bool Rewriter::setOperand(OpOperand& operand, Value& value) {
  enqueueDefinition(operand.get());
  operand.set(value);
  return changed(operand.owner());
}

bool Rewriter::setAttribute(Operation& op, std::string_view key, Attribute value) {
  op.setAttribute(key, value);
  return changed(op);
}

bool Rewriter::changed(Operation& op) {
  enqueue(op);
  if (history_) history_->changed(op);
  return true;
}

bool Rewriter::move(Operation& op, const Builder& place) {
  stepOver(op);
  op.block()->remove(op);
  place.insert(op);
  return changed(op);
}

void Rewriter::inlineBlock(Block& block, const Values& arguments, const Builder& place) {
  assert(arguments.size() == block.arguments().size());
  if (history_) history_->tookOps(place.block(), block);
  for (BlockArgument* argument : block.arguments()) replace(*argument, *arguments[argument->index()]);
  while (Operation* op = block.front()) {
    block.remove(*op);
    place.insert(*op);
    enqueue(*op);
  }
}

Values Rewriter::inlineBody(Block& body, const Values& arguments, const Builder& place) {
  Operation& terminator = *body.back();
  inlineBlock(body, arguments, place);
  Values given = valuesOf(terminator.operands());
  erase(terminator);
  return given;
}

Block& Rewriter::addBlockAfter(Block& previous, const std::vector<Type>& arguments) {
  Block& block = newBlock(arguments);
  previous.parent()->insertAfter(previous, block);
  return block;
}

Block& Rewriter::splitBlock(Operation& first, const std::vector<Type>& arguments) {
  Block& head = *first.block();
  Block& tail = addBlockAfter(head, arguments);
  for (Operation* next = &first; Operation* op = next;) {
    next = op->next();
    head.remove(*op);
    tail.append(*op);
  }
  return tail;
}

void Rewriter::inlineRegion(Region& region, Block& previous) {
  Block* last = &previous;
  for (Block* block : takeBlocks(region)) previous.parent()->insertAfter(*std::exchange(last, block), *block);
}

void Rewriter::moveRegion(Region& region, Region& to) {
  for (Block* block : takeBlocks(region)) to.append(*block);
  if (to.parentOp()) enqueue(*to.parentOp());
}

void Rewriter::eraseBlocks(Region& region, FunctionRef<bool(const Block&)> goes) {
  region.removeBlocks([&](const Block& block) {
    if (!goes(block)) return false;
    for (Operation& op : block.operations()) forget(op);
    return true;
  });
}

void Rewriter::indexBranch(const Operation& op) {
  for (const Block* successor : op.successors()) {
    const auto found = branchesTo_.find(successor);
    if (found == branchesTo_.end()) continue;
    std::vector<const Operation*>& branches = found->second;
    if (branches.empty() || branches.back() != &op) branches.push_back(&op);
  }
}

const Operation* Rewriter::onlyBranchTo(const Block& block) {
  if (!branchesTo_.contains(&block)) {
    for (const Block& other : block.parent()->blocks()) branchesTo_[&other].clear();
    for (const Block& other : block.parent()->blocks()) {
      if (!other.empty()) indexBranch(*other.back());
    }
  }
  std::vector<const Operation*>& branches = branchesTo_[&block];
  const Operation* last = nullptr;
  for (; !branches.empty(); branches.pop_back()) {
    if (isErased(*branches.back())) continue;
    if (last) break;
    last = branches.back();
  }
  if (last) branches.push_back(last);
  return branches.size() == 1 ? last : nullptr;
}

Report Rewriter::leave(const Operation& op, Code code) {
  Diagnostic& note = left_[&op] = {.severity = Severity::Note, .code = code, .range = nameRangeOf(op)};
  return Report(note) << inQuotes(pass_) << " leaves " << inQuotes(op.name()) << " as it is: ";
}

bool Rewriter::mayCopy(const Operation& op, uint64_t count) {
  if (count > kMaxCopiedOps - copiedOps_) {
    return leave(op, "limit-growth"_code) << "one pass may copy at most " << kMaxCopiedOps << " ops";
  }
  copiedOps_ += count;
  return true;
}

void Rewriter::reportWhatWasLeft(Diagnostics& diagnostics) const {
  // Copies of one op stand at one place of the text.
  HashSet<std::string> said;
  for (const auto& [op, note] : left_) {
    if (isErased(*op) || !said.insert(concat(note.range.begin, note.message)).second) continue;
    const Report report = diagnostics.report(note.severity, note.code, note.range) << note.message;
    for (const Diagnostic::Note& other : note.notes) report.note(other);
  }
}

void Rewriter::setState(const Operation& op, State state) {
  if (op.id() >= states_.size()) states_.resize(op.context().counts().operations);
  states_[op.id()] = state;
}

void Rewriter::enqueue(Operation& op) {
  if (!worklist_ || stateOf(op) != State::Idle) return;
  setState(op, State::Pending);
  worklist_->push_back(&op);
}

void Rewriter::enqueueDefinition(const Value& value) {
  if (Operation* op = value.definingOp()) enqueue(*op);
}

Operation* Rewriter::dequeue() {
  while (!worklist_->empty()) {
    Operation* op = worklist_->back();
    worklist_->pop_back();
    if (isErased(*op)) continue;
    setState(*op, State::Idle);
    return op;
  }
  return nullptr;
}

Operation* definedBy(const Value& value, std::string_view name) {
  Operation* op = value.definingOp();
  return op && op->name() == name && op->isWellFormed() ? op : nullptr;
}

uint64_t countOps(const Block& block) {
  uint64_t count = 0;
  for (const Operation& op : block.operations()) op.walk([&](const Operation&) { ++count; });
  return count;
}

}  // namespace irpad
