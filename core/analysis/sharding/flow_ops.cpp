// What each kind of op adds to the flow.

#include "analysis/sharding/flow_builder.h"
#include "ops/function.h"
#include "ops/op_definition.h"
#include "support/limits.h"
#include "support/sort.h"

namespace irpad {
namespace {

/// A larger expression of constants is shared by its uses, as any other value is.
constexpr uint32_t kMostCopiedOps = 32;

}  // namespace

void ShardingFlow::Builder::visitRegions(const Operation& op, Tensors* arguments) {
  for (const Region* region : op.regions()) {
    for (const Block& block : region->blocks()) {
      for (const Value* argument : block.arguments()) {
        const TensorId tensor = steer(*argument, tensorFor(*argument), false);
        if (arguments) arguments->push_back(tensor);
      }
    }
    visitBlocks(*region);
  }
}

std::vector<ShardingFlow::Builder::Tensors> ShardingFlow::Builder::visitBlocks(const Region& region) {
  std::vector<Tensors> exits;
  ++depth_;
  for (const Block& block : region.blocks()) {
    // Nothing is propagated along branches.
    if (!block.isEntry() && !block.arguments().empty()) {
      Stop stop{region.parentOp(), Stop::Reason::NoRule, {}};
      for (const Value* argument : block.arguments()) stop.tensors.push_back(tensorFor(*argument));
      flow_.stops.push_back(std::move(stop));
    }
    const auto returned = exitOperandsOf(block);
    for (const Operation& op : block.operations()) {
      ++place_;
      budget_ -= budget_ > 0;
      if (returned && !op.next()) {
        exits.push_back(use(*returned));
      } else if (!op.hasTrait(Trait::Function)) {
        visit(op);
      }
    }
    copyUnused(block);
  }
  --depth_;
  return exits;
}

void ShardingFlow::Builder::copyUnused(const Block& block) {
  for (const Operation* op = block.back(); op; op = op->previous()) {
    if (op->results().size() != 1) continue;
    const Binding& binding = bindings_[op->result(0).id()];
    std::vector<std::pair<const Value*, TensorId>> copies;
    if (binding.isCopied && binding.tensor == TensorId::None) copy(op->result(0), nullptr, copies);
  }
}

void ShardingFlow::Builder::visit(const Operation& op) {
  const ShardingRole role = written_.roleOf(op);
  if (role.kind == Role::Manual) return visitManual(op, role);
  if (role.kind == Role::Group) {
    if (!bindings_[op.operand(0).id()].isCopied) use(op.operands().front());
    return;
  }
  if (role.kind != Role::None) return visitSteering(op, role);
  if (const auto flow = controlFlowOf(op); flow && !flow->bodies.empty() && !flow->conditionForwards)
    return visitControlFlow(op, *flow);
  const LinkRule* rule = ruleOf(op);
  if (!rule && !op.hasTrait(Trait::Constant)) return visitStop(op, Stop::Reason::NoRule, use(op.operands()));
  const uint32_t constantOps = countConstantOps(op, rule);
  const bool spreadsScalar = rule && rule->kind == LinkRule::Kind::Broadcast && op.operands().size() == 1 &&
                             op.results().size() == 1 && shapeOf(op.operand(0)).rank() == 0;
  if ((constantOps > 0 || spreadsScalar) && shapeOf(op.result(0)).rank() > 0 &&
      bindings_[op.result(0).id()].call != call_) {
    Binding& binding = bindings_[op.result(0).id()];
    binding = {.call = call_, .constantOps = constantOps, .isCopied = true, .place = place_, .last = binding.last};
    return;
  }
  Tensors tensors = use(op.operands());
  if (rule && handsEachOn(*rule, op)) return visitPairs(op, tensors);
  tensors.resize(rule ? rule->operandCount : 0);
  for (const Value& result : op.results()) tensors.push_back(tensorFor(result));
  if (rule) addLink(Link::Kind::Op, op, *rule, tensors);
  for (const Value& result : op.results()) steer(result, tensorFor(result), false);
  if (constantOps > 0) bindings_[op.result(0).id()].constantOps = 1;
  visitRegions(op);
}

uint32_t ShardingFlow::Builder::countConstantOps(const Operation& op, const LinkRule* rule) {
  if (op.results().size() != 1 || !op.regions().empty() || !op.hasTrait(Trait::Pure | Trait::Constant)) return 0;
  if (op.operands().empty()) return 1;
  const auto sums = [](const LinkRule::Loop& factor) { return factor.role == FactorRole::Reduced; };
  const bool isCheap = rule && rule->operandCount == op.operands().size() &&
                       rule->kind != LinkRule::Kind::DynamicPart &&
                       (rule->kind != LinkRule::Kind::Other ||
                        (rule->operandCount == 1 && std::none_of(rule->factors.begin(), rule->factors.end(), sums)));
  uint32_t count = 1;
  for (const OpOperand& operand : op.operands()) {
    const Binding& binding = bindings_[operand.get().id()];
    if (!isCheap || binding.call != call_ || binding.constantOps == 0) return 0;
    count += binding.constantOps;
  }
  return count <= kMostCopiedOps ? count : 0;
}

bool ShardingFlow::Builder::handsEachOn(const LinkRule& rule, const Operation& op) {
  const size_t count = rule.operandCount;
  const auto isSame = [&](const LinkRule::Part& a, const LinkRule::Part& b) {
    return a.tensor + count == b.tensor && a.dimension == b.dimension && a.factor == b.factor &&
           rule.factors[a.factor].role == FactorRole::Parallel;
  };
  const auto half = rule.parts.begin() + std::ssize(rule.factors);
  return count > 1 && op.results().size() == count && op.regions().empty() &&
         rule.parts.size() == 2 * rule.factors.size() && std::equal(rule.parts.begin(), half, half, isSame);
}

void ShardingFlow::Builder::visitPairs(const Operation& op, const Tensors& operands) {
  for (const Value& result : op.results()) {
    addEdge(op, {operands[result.index()]}, tensorFor(result));
    steer(result, tensorFor(result), true);
  }
}

void ShardingFlow::Builder::visitStop(const Operation& op, Stop::Reason reason, Tensors tensors) {
  const auto hasDimensions = [&](TensorId tensor) { return tensor != TensorId::None && at(tensor).rank > 0; };
  const bool takesAny = std::any_of(tensors.begin(), tensors.end(), hasDimensions);
  const auto operandCount = std::ssize(tensors);
  for (const Value& result : op.results()) tensors.push_back(steer(result, tensorFor(result), false));
  visitRegions(op, &tensors);
  // With tensors on one side only, there is nothing to pass.
  const bool givesAny = std::any_of(tensors.begin() + operandCount, tensors.end(), hasDimensions);
  if (givesAny && (takesAny || !op.definition())) flow_.stops.push_back({&op, reason, std::move(tensors)});
}

void ShardingFlow::Builder::visitSteering(const Operation& op, const ShardingRole& role) {
  const Value& result = op.result(0);
  const std::array tensors{use(op.operands().front()), tensorFor(result)};
  if (tensors[0] != TensorId::None && tensors[1] != TensorId::None && at(tensors[0]).rank == at(tensors[1]).rank) {
    Link& link = addLink(Link::Kind::Op, op, alike(result, 1, LinkRule::Kind::Elementwise), tensors);
    if (role.kind != Role::Constraint) link.passage = role.passage;
    at(tensors[1]).isFrozen |= role.kind == Role::Collective;
  }
  const TensorId seen = steer(result, tensors[1], false);
  if (role.kind == Role::Constraint) endChain(op, seen);
}

void ShardingFlow::Builder::endChain(const Operation& last, TensorId end) {
  const auto countDemands = [&](const Value& value) {
    return std::count_if(value.uses().begin(), value.uses().end(),
                         [&](const OpOperand& use) { return demandAt(use) != kNone; });
  };
  if (countDemands(last.result(0)) > 0) return;
  const Value* start = &last.operand(0);
  // A graph region may have a circle of them.
  for (uint32_t length = 0; start->definingOp() && kindOf(*start->definingOp()) == Role::Constraint; ++length) {
    if (!start->hasOneUse() || length > kMaxNesting) return;
    start = &start->definingOp()->operand(0);
  }
  Binding& binding = bindings_[start->id()];
  if (binding.isCopied || start == &last.operand(0) || countDemands(*start) > 1) return;
  binding.constrained = end;
  binding.block = last.block();
}

void ShardingFlow::Builder::visitManual(const Operation& op, const ShardingRole& role) {
  const Tensors operands = use(op.operands());
  const Block& body = *op.region(0).front();
  Tensors wholes;
  for (const OpOperand& operand : op.operands()) wholes.push_back(addHidden(operand.get(), demandAt(operand)));
  for (const Value& result : op.results()) tensorFor(result);
  Axes manual = flow_.manualAxes[scope_];
  manual.insert(manual.end(), role.manualAxes.begin(), role.manualAxes.end());
  stableSort(manual.begin(), manual.end());
  flow_.manualAxes.push_back(std::move(manual));
  const uint32_t outerScope = std::exchange(scope_, flow_.manualAxes.size() - 1);
  for (const Value* argument : body.arguments()) {
    addEdge(op, {operands[argument->index()]}, wholes[argument->index()]);
    addCut(op, tensorFor(*argument), wholes[argument->index()]);
    steer(*argument, tensorFor(*argument), true);
  }
  for (const Tensors& returned : visitBlocks(op.region(0))) {
    for (size_t index = 0; index < std::min(returned.size(), op.results().size()); ++index)
      addCut(op, returned[index], tensorFor(op.result(index)));
  }
  scope_ = outerScope;
  for (const Value& result : op.results()) steer(result, tensorFor(result), true);
}

std::optional<ShardingFlow::Stop::Reason> ShardingFlow::Builder::whyNotFollow(const Operation& op, Body body) {
  if (!body.function) return std::nullopt;
  const Region* region = regionOf(body, op, written_.scope().symbols());
  if (!region || region->empty()) return Stop::Reason::UnknownCallee;
  if (about(*region->parentOp()).isRunning) return Stop::Reason::Recursion;
  return budget_ == 0 || depth_ >= kMaxNesting / 2 ? std::optional(Stop::Reason::TooManyCalls) : std::nullopt;
}

void ShardingFlow::Builder::visitControlFlow(const Operation& op, const ControlFlow& flow) {
  const Tensors operands = use(op.operands());
  std::vector<Body> bodies = flow.bodies;
  if (flow.condition) bodies.insert(bodies.begin(), flow.condition);
  for (const Body body : bodies) {
    if (const auto reason = whyNotFollow(op, body)) return visitStop(op, *reason, operands);
  }
  const bool isLoop = flow.kind == ControlFlow::Kind::Loop;
  Tensors given;
  for (const OpOperand& argument : flow.arguments) given.push_back(operands[argument.index()]);
  Tensors results;
  for (const Value& result : flow.results) results.push_back(tensorFor(result));
  std::vector<Tensors> sources(results.size());
  const auto addSources = [&](const Tensors& values) {
    for (size_t index = 0; index < std::min(values.size(), sources.size()); ++index)
      sources[index].push_back(values[index]);
  };
  if (isLoop) addSources(given);
  for (const Body& body : bodies) {
    const bool isCondition = flow.condition && &body == &bodies.front();
    const Entrance entrance{&op, isLoop ? results : given, isLoop, isCondition ? 0 : flow.inductionVariables};
    const Region& region = *regionOf(body, op, written_.scope().symbols());
    const std::vector<Tensors> exits =
        body.function ? runFunction(*region.parentOp(), entrance, isCondition ? Tensors() : results)
                      : enter(region, entrance);
    if (!isCondition) std::for_each(exits.begin(), exits.end(), addSources);
  }
  ++place_;
  for (const Value& result : flow.results) {
    addEdge(op, std::move(sources[result.index() - flow.results.front().index()]), tensorFor(result));
  }
  for (const Value& result : flow.results) steer(result, tensorFor(result), true);
}

std::vector<ShardingFlow::Builder::Tensors> ShardingFlow::Builder::enter(const Region& region,
                                                                         const Entrance& entrance) {
  ++place_;
  for (size_t index = 0; const Value* argument : dataArgumentsOf(region, entrance.skipped)) {
    const TensorId tensor = tensorFor(*argument);
    const TensorId given = index < entrance.given.size() ? entrance.given[index] : TensorId::None;
    ++index;
    if (tensor != TensorId::None && given != TensorId::None && at(tensor).rank == at(given).rank) {
      entrance.isShared ? share(tensor, given) : addEdge(*entrance.op, {given}, tensor);
    }
    steer(*argument, tensor, entrance.op != nullptr);
  }
  return visitBlocks(region);
}

std::vector<ShardingFlow::Builder::Tensors> ShardingFlow::Builder::runFunction(const Operation& function,
                                                                               const Entrance& entrance,
                                                                               Tensors results) {
  for (uint32_t index = 0; index < results.size(); ++index) {
    if (results[index] != TensorId::None && at(results[index]).source == kNone)
      at(results[index]).source = sourceOnResult(function, index);
  }
  flow_.calls.push_back({&function, entrance.op, call_, std::move(results)});
  const uint32_t caller = std::exchange(call_, flow_.calls.size() - 1);
  flow_.firstCalls_.try_emplace(&function, call_);
  about(function).isRunning = true;
  std::vector<Tensors> exits =
      function.regions().empty() ? std::vector<Tensors>() : enter(function.region(0), entrance);
  about(function).isRunning = false;
  call_ = caller;
  return exits;
}

void ShardingFlow::Builder::runEntry(const Operation& function) {
  const uint32_t call = flow_.calls.size();
  const std::vector<Tensors> exits = runFunction(function, {}, {});
  call_ = call;
  for (const Tensors& returned : exits) {
    for (uint32_t index = 0; index < returned.size(); ++index) {
      Tensors& results = flow_.calls[call].results;
      if (index == results.size())
        results.push_back(returned[index] == TensorId::None
                              ? TensorId::None
                              : addHidden(*at(returned[index]).value, sourceOnResult(function, index)));
      addEdge(function, {returned[index]}, results[index], Link::Kind::Return);
    }
  }
  Tensors boundary = flow_.calls[call].results;
  for (const Value* argument : functionArguments(function)) boundary.push_back(flow_.find(*argument, call));
  for (const TensorId tensor : boundary) {
    if (tensor != TensorId::None) at(tensor).isAtBoundary = true;
  }
  call_ = kNone;
}

}  // namespace irpad
