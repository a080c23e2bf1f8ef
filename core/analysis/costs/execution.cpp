#include "analysis/costs/execution.h"

#include <algorithm>

#include "ops/interfaces/control_flow.h"
#include "ops/interfaces/dataflow.h"
#include "ops/interfaces/function_ends.h"
#include "ops/op_definition.h"

namespace irpad {
namespace {

/// Functions that call each other twice over multiply without bound, so the steps are held to a multiple of the ops.
constexpr size_t kStepsPerOp = 16;
constexpr size_t kLeastStepBudget = 200'000;
constexpr size_t kMaxCallDepth = 64;

bool hasBody(const Operation& op) { return !op.regions().empty() && !op.region(0).empty(); }

/// The ops of a block, each after those whose results it uses. Only in a graph is that not the order of the text.
std::vector<const Operation*> inDataOrder(const Block& block) {
  std::vector<const Operation*> order;
  const bool isGraph = block.parentOp()->hasTrait(Trait::GraphRegions);
  HashSet<const Operation*> seen;
  std::vector<std::pair<const Operation*, size_t>> path;
  for (const Operation* start = block.front(); start; start = start->next()) {
    if (!isGraph) order.push_back(start);
    if (isGraph && seen.insert(start).second) path.emplace_back(start, 0);
    while (!path.empty()) {
      const auto [op, operand] = path.back();
      ++path.back().second;
      if (operand == op->operands().size()) {
        order.push_back(op);
        path.pop_back();
      } else if (const Operation* source = op->operand(operand).definingOp();
                 source && source->block() == &block && seen.insert(source).second) {
        path.emplace_back(source, 0);
      }
    }
  }
  return order;
}

/// As `controlFlowOf`. But the region of an op that says nothing of it is taken to run once, unless it only says how
/// elements are combined.
std::optional<ControlFlow> supposedFlowOf(const Operation& op) {
  if (std::optional<ControlFlow> flow = controlFlowOf(op)) return flow;
  if (!hasBody(op) || (op.definition() && (op.definition()->dimensions || op.definition()->collective))) return {};
  ControlFlow flow{.arguments = op.operands(), .results = op.results()};
  for (const Region* region : op.regions()) flow.bodies.emplace_back(*region);
  return flow;
}

}  // namespace

const Operation& entryOf(const Operation& root) {
  if (!hasBody(root)) return root;
  const Operation* best = nullptr;
  int bestRank = 0;
  for (const Operation* op = root.region(0).front()->front(); op; op = op->next()) {
    if (!op->results().empty()) return root;
    if (!hasBody(*op)) continue;
    const std::string_view name = symbolName(*op) ? symbolName(*op).value() : "";
    // HLO's entry comes last, whatever it is called.
    const int rank = name == "main"                      ? 4
                     : !op->hasTrait(Trait::Function)    ? 3
                     : symbolVisibility(*op) == "public" ? 2
                                                         : 1;
    if (rank >= bestRank) std::tie(best, bestRank) = std::pair(op, rank);
  }
  return !best ? root : best->hasTrait(Trait::SymbolTable) ? entryOf(*best) : *best;
}

class Execution::Walk {
 public:
  explicit Walk(Execution& execution)
      : made_(execution),
        budget_(std::max(kLeastStepBudget, kStepsPerOp * execution.entry_.context().counts().operations)) {}

  void run() {
    made_.frames_.push_back({.runner = &made_.entry_, .function = &made_.entry_});
    if (!hasBody(made_.entry_)) return;
    const Region& body = made_.entry_.region(0);
    for (const Value* argument : inputsOf(body)) made_.inputs_.push_back(define(*argument, kEntryFrame));
    active_.push_back(&body);
    walkRegion(body, kEntryFrame, [&](const Handed& exit, size_t index) {
      if (index == made_.outputs_.size()) {
        made_.outputs_.push_back(made_.tensors_.size());
        made_.tensors_.push_back({&exit.value, kEntryFrame, index});
      }
      hand(exit, kEntryFrame, made_.outputs_[index]);
    });
  }

 private:
  struct Handed {
    Handed(const OpOperand& use) : value(use.get()), op(use.owner()), use(&use) {}
    explicit Handed(const Operation& root) : value(root.result(0)), op(root) {}

    const Value& value;
    const Operation& op;
    const OpOperand* use = nullptr;
  };
  using OnExit = FunctionRef<void(const Handed& exit, size_t index)>;

  static uint64_t keyOf(const Value& value, uint32_t frame) { return uint64_t{frame} << 32 | value.id(); }

  Slot define(const Value& value, uint32_t frame) {
    const auto [entry, isNew] = ids_.try_emplace(keyOf(value, frame), made_.tensors_.size());
    if (isNew) made_.tensors_.push_back({&value, frame});
    return entry->second;
  }

  /// A region sees the values around it, as far out as its function.
  Slot find(const Value& value, uint32_t frame) {
    for (uint32_t at = frame;; at = made_.frames_[at].parent) {
      if (const auto found = ids_.find(keyOf(value, at)); found != ids_.end()) return found->second;
      if (made_.frames_[at].function) return define(value, frame);
    }
  }

  void hand(const Handed& handed, uint32_t frame, Slot to) {
    made_.steps_.push_back({&handed.op, frame, true, handed.use, {find(handed.value, frame)}, {to}});
  }

  void walkRegion(const Region& region, uint32_t frame, OnExit onExit) {
    for (const Block& block : region.blocks()) {
      const auto exits = exitOperandsOf(block);
      for (const Operation* op : inDataOrder(block)) {
        const bool isInput =
            op->results().size() == 1 && ids_.contains(keyOf(op->result(0), frame)) && op->attribute(kParameterNumber);
        if (!isInput && (!exits || op != block.back())) walkOp(*op, frame);
      }
      if (const Operation* root = rootOf(block); root && root->results().size() == 1) onExit(Handed(*root), 0);
      for (size_t index = 0; exits && index < exits->size(); ++index) onExit((*exits)[index], index);
    }
  }

  void walkOp(const Operation& op, uint32_t frame) {
    if (op.hasTrait(Trait::Function | Trait::SymbolTable)) return;
    const std::optional<ControlFlow> flow = supposedFlowOf(op);
    if (flow && flow->isFused) {
      made_.hasFusions_ = true;
    } else if (flow && !flow->bodies.empty()) {
      const auto canEnter = [&](Body body) { return mayEnter(body, op); };
      if (std::all_of(flow->bodies.begin(), flow->bodies.end(), canEnter)) return walkFlow(op, *flow, frame);
      made_.unfollowed_.push_back(&op);
    }
    Step step{&op, frame, false, nullptr, {}, {}};
    for (const OpOperand& use : op.operands()) {
      if (!isControl(use.get())) step.operands.push_back(find(use.get(), frame));
    }
    for (const Value& result : op.results()) {
      if (!isControl(result)) step.results.push_back(define(result, frame));
    }
    made_.steps_.push_back(std::move(step));
  }

  bool mayEnter(Body body, const Operation& op) {
    if (!body.function) return true;
    const Region* region = regionOf(body, op, symbols_);
    return region && !region->empty() && made_.steps_.size() + made_.frames_.size() < budget_ &&
           active_.size() < kMaxCallDepth && std::find(active_.begin(), active_.end(), region) == active_.end();
  }

  void walkFlow(const Operation& op, const ControlFlow& flow, uint32_t outer) {
    const bool isLoop = flow.kind == ControlFlow::Kind::Loop;
    const auto enter = [&](Body body, bool givesResults) {
      const Region& region = *regionOf(body, op, symbols_);
      const Frame around = made_.frames_[outer];
      const auto frame = static_cast<uint32_t>(made_.frames_.size());
      made_.frames_.push_back({outer, &op, body.function ? region.parentOp() : nullptr,
                               around.times * static_cast<double>(flow.tripCount.value_or(1)),
                               around.areTimesKnown && (!isLoop || flow.tripCount)});
      const auto arguments = inputsOf(region, givesResults ? flow.inductionVariables : 0);
      for (size_t index = 0; index < std::min(arguments.size(), flow.arguments.size()); ++index) {
        hand(flow.arguments[index], outer, define(*arguments[index], frame));
      }
      active_.push_back(&region);
      walkRegion(region, frame, [&](const Handed& exit, size_t index) {
        if (!givesResults) made_.steps_.push_back({&exit.op, frame, false, nullptr, {find(exit.value, frame)}, {}});
        if (givesResults && index < flow.results.size()) hand(exit, frame, define(flow.results[index], outer));
      });
      active_.pop_back();
    };
    if (flow.condition && mayEnter(flow.condition, op)) enter(flow.condition, false);
    for (const Body body : flow.bodies) enter(body, true);
  }

  Execution& made_;
  size_t budget_;
  SymbolTables symbols_;
  HashMap<uint64_t, Slot> ids_;
  /// The regions that are being walked.
  std::vector<const Region*> active_;
};

Execution::Execution(const Operation& root) : entry_(entryOf(root)) { Walk(*this).run(); }

}  // namespace irpad
