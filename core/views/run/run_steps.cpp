#include "views/run/run_steps.h"

#include <algorithm>

#include "ops/interfaces/control_flow.h"
#include "ops/interfaces/function_ends.h"
#include "ops/op_definition.h"
#include "ops/symbols.h"
#include "source/source_map.h"

namespace irpad {
namespace {

/// Of each of a step's lists.
constexpr size_t kMostStepValues = 8;
constexpr size_t kLongestOpText = 200;

std::string asCode(std::string_view text) { return concat('`', abbreviated(text, 60), '`'); }

std::string functionAsCode(const Operation& function) {
  const StringAttr name = symbolName(function);
  return name ? asCode(concat('@', name.value())) : "the function";
}

std::vector<const Value*> valuesIn(std::span<const OpOperand> operands) {
  std::vector<const Value*> values;
  for (const OpOperand& operand : operands) values.push_back(&operand.get());
  return values;
}

/// The first line, from the first result on.
std::string startOfText(std::string_view text, const Operation& op) {
  const std::string_view whole = sourceOf(op).range.of(text);
  if (whole.empty()) return std::string(op.name());
  return abbreviated(whole.substr(0, whole.find_first_of("\r\n")), kLongestOpText);
}

/// From its label or its first op, to its last that is written.
SourceRange extentOf(const Block& block) {
  SourceRange extent = labelOf(block);
  for (const Operation& op : block.operations()) {
    const SourceRange range = sourceOf(op).range;
    if (!range.empty()) extent = {extent.empty() ? range.begin : extent.begin, range.end};
  }
  return extent;
}

class StepTeller {
 public:
  StepTeller(const Moment& moment, const ValueDrawer& drawer)
      : moment_(moment),
        drawer_(drawer),
        op_(*moment.op()),
        entered_(moment.isEnd() ? nullptr : moment.step().entered),
        flow_(controlFlowOf(op_)) {}

  StepAccount tell() && {
    locate();
    if (!moment_.isEnd()) {
      account_.sentence = entered_ ? sayHowItEnters() : sayHowItEnds();
      addBindings();
    }
    addOperands();
    return std::move(account_);
  }

 private:
  void locate() {
    Document& document = moment_.document();
    const SourceRange name = nameRangeOf(op_);
    account_.op = abbreviated(op_.name(), kLongestOpText);
    account_.range = document.toText(name);
    account_.line = document.source().line(name.begin);
    account_.text = startOfText(document.source().text(), op_);
    const Block* block = moment_.block();
    if (!block) return;
    account_.blockOffset = document.toText(nameRangeOf(*block->front())).from;
    const bool isWholeFunction = block->parent()->hasOneBlock() && block->parentOp()->hasTrait(Trait::Function);
    if (!isWholeFunction) account_.block = document.toText(extentOf(*block));
  }

  bool isLoop() const { return flow_ && flow_->kind == ControlFlow::Kind::Loop; }
  bool entersCondition() const { return isLoop() && flow_->condition.region == entered_->parent(); }

  std::string sayHowItEnters() const {
    const Recording::Call& call = moment_.recording().calls()[moment_.call()];
    const Operation& owner = *entered_->parentOp();
    const bool takesValues = !inputsOf(*entered_->parent()).empty();
    const std::string device = call.device ? concat(" on device ", *call.device) : "";
    if (!entered_->isEntry()) {
      const std::string label = asCode(labelOf(*entered_).of(moment_.document().source().text()));
      return concat("Jumps to ", label,
                    entered_->arguments().empty() ? "." : ", and gives its arguments their values.");
    }
    if (&owner == &op_ && owner.hasTrait(Trait::Function)) {
      return concat("Starts ", functionAsCode(owner), device,
                    takesValues ? " with the arguments that it was given." : ".");
    }
    if (owner.hasTrait(Trait::Function)) {
      return concat("Calls ", functionAsCode(owner), takesValues ? ", and gives its arguments their values." : ".");
    }
    if (entersCondition()) return "Runs its condition, to see whether the loop goes on.";
    const uint32_t turn = moment_.step().turn;
    if (isLoop() || turn > 0) {
      return concat("Begins turn ", (isLoop() && flow_->condition ? turn / 2 : turn) + 1,
                    takesValues ? ". Each turn gives the arguments of the body new values." : ".");
    }
    if (op_.regions().size() == 1) return concat("Enters its body", device, '.');
    const size_t region = std::ranges::find(op_.regions(), entered_->parent()) - op_.regions().begin();
    const bool isNamed = op_.definition()->regions.size() == op_.regions().size();
    return concat("Chooses its region ", isNamed ? asCode(op_.definition()->regions[region].name) : concat(region),
                  '.');
  }

  std::string sayHowItEnds() const {
    const Operation& around = *op_.parentOp();
    if (op_.hasTrait(Trait::Terminator)) {
      if (around.hasTrait(Trait::Function)) return concat("Returns from ", functionAsCode(around), '.');
      return concat("Ends the region, and ", op_.operands().empty() ? "goes" : "hands its operands", " back to ",
                    asCode(around.name()), '.');
    }
    const bool hasResults = !op_.results().empty();
    if (isLoop())
      return hasResults ? "The loop is over. What it has carried becomes its results." : "The loop is over.";
    if (flow_ && previousExit()) return hasResults ? "What has come back becomes its results." : "It is done.";
    return std::string(op_.definition()->summary);
  }

  /// The terminator that has just handed its operands back to the op. Null if the step before was no such thing.
  const Operation* previousExit() const {
    if (moment_.index() == 0) return nullptr;
    const Recording::Step& before = moment_.recording().steps()[moment_.index() - 1];
    const bool isExit = !before.entered && before.op->hasTrait(Trait::Terminator);
    return isExit && before.depth == moment_.step().depth + 1 ? before.op : nullptr;
  }

  /// Where the last of the values that the step binds come from.
  std::vector<const Value*> sources() const {
    if (entered_ && !entered_->isEntry()) {
      const std::span<Block* const> successors = op_.successors();
      const std::vector<std::span<OpOperand>> passed = passedValuesOf(op_);
      // Two ways to one block leave it open which was taken.
      if (std::ranges::count(successors, entered_) != 1) return {};
      const size_t way = std::ranges::find(successors, entered_) - successors.begin();
      return way < passed.size() ? valuesIn(passed[way]) : std::vector<const Value*>();
    }
    if (!flow_) return {};
    if (entered_ && moment_.step().turn == 0) return valuesIn(flow_->arguments);
    if (isLoop() && flow_->condition && !flow_->conditionForwards && !(entered_ && entersCondition())) {
      return flow_->condition.region ? dataArgumentsOf(*flow_->condition.region) : std::vector<const Value*>();
    }
    return previousExit() ? valuesIn(previousExit()->operands()) : std::vector<const Value*>();
  }

  /// Buffers are drawn with the memory, where they keep their places from step to step.
  RunValue draw(const Value& value, const Datum& datum) const {
    if (!datum.buffer()) return drawer_.draw(value, datum);
    return {.key = concat(value.id()), .name = moment_.nameOf(value), .text = "buffer"};
  }

  void addBindings() {
    const std::span<const Recording::Binding> bindings = moment_.recording().bindingsOf(moment_.index());
    std::vector<const Value*> from = sources();
    const bool arePassed = entered_ || !from.empty();
    // A loop's counter has no source, and the flag of its condition goes nowhere.
    if (from.size() > bindings.size()) from.erase(from.begin(), from.end() - std::ssize(bindings));
    from.insert(from.begin(), bindings.size() - from.size(), nullptr);
    for (size_t i = 0; i < std::min(bindings.size(), kMostStepValues); ++i) {
      RunValue value = draw(*bindings[i].value, bindings[i].datum);
      if (arePassed) {
        account_.passed.push_back({from[i] ? moment_.nameOf(*from[i]) : "", std::move(value)});
      } else {
        account_.results.push_back(std::move(value));
      }
    }
    account_.leftOut += bindings.size() - std::min(bindings.size(), kMostStepValues);
    if (entered_) passedOn_ = std::move(from);
  }

  void addOperands() {
    // An op that runs other code has looked at its operands before it first did so.
    if (flow_ && !moment_.isEnd() && moment_.step().turn > 0) return;
    // A step into a block may have bound the very values that it used.
    const Moment before(moment_.document(), moment_.run(), moment_.index() - (entered_ && moment_.index() > 0 ? 1 : 0));
    HashSet<const Value*> seen(passedOn_.begin(), passedOn_.end());
    for (const OpOperand& operand : op_.operands()) {
      const Datum* datum = (moment_.isEnd() ? moment_ : before).datumOf(operand.get());
      if (!datum || !seen.insert(&operand.get()).second) continue;
      if (account_.operands.size() == kMostStepValues) {
        ++account_.leftOut;
      } else {
        account_.operands.push_back(draw(operand.get(), *datum));
      }
    }
  }

  const Moment& moment_;
  const ValueDrawer& drawer_;
  const Operation& op_;
  const Block* entered_;
  std::optional<ControlFlow> flow_;
  std::vector<const Value*> passedOn_;
  StepAccount account_;
};

/// How many regions are open once the step has been made.
uint32_t depthAfter(const Recording::Step& step) {
  return step.depth + (step.entered && step.entered->isEntry() ? 1 : 0);
}

}  // namespace

StepAccount accountOfStep(const Moment& moment, const ValueDrawer& drawer) { return StepTeller(moment, drawer).tell(); }

std::optional<uint32_t> moveInRun(Document& document, const RunRequest& request, uint32_t position, RunMove move,
                                  uint32_t offset) {
  const WatchedRun* run = WatchedRun::of(document, request);
  if (!run) return std::nullopt;
  const std::span<const Recording::Step> steps = run->recording().steps();
  const uint32_t end = run->stepCount();
  position = std::min(position, end);
  const auto firstFrom = [&](uint32_t first, FunctionRef<bool(const Recording::Step&)> isWanted) {
    return static_cast<uint32_t>(std::find_if(steps.begin() + std::min(first, end), steps.end(), isWanted) -
                                 steps.begin());
  };
  switch (move) {
    case RunMove::Into:
      return std::min(position + 1, end);
    case RunMove::Back:
      return std::max(position, 1U) - 1;
    case RunMove::Over:
      return firstFrom(position + 1, [&](const auto& step) { return depthAfter(step) <= depthAfter(steps[position]); });
    case RunMove::Out:
      return firstFrom(position + 1, [&](const auto& step) { return depthAfter(step) < depthAfter(steps[position]); });
    case RunMove::ToOffset:
      break;
  }
  const Operation& wanted = document.opAt(document.source().fromUtf16(offset));
  for (const uint32_t first : {position + 1, 0U}) {
    const uint32_t found = firstFrom(first, [&](const Recording::Step& step) { return step.op == &wanted; });
    if (found < end) return found;
  }
  return run->outcome().stoppedAt == &wanted ? std::optional(end) : std::nullopt;
}

}  // namespace irpad
