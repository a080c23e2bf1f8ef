#include "analysis/sharding/sharding_flow.h"

#include "ops/function.h"
#include "ops/interfaces/control_flow.h"
#include "ops/op_definition.h"
#include "ops/shapes/op_rule.h"
#include "support/limits.h"
#include "support/sort.h"

namespace irpad {
namespace {

/// Calls can multiply a program's size without bound. They are followed until it has grown by this many ops.
constexpr size_t kMostOpsOfCalls = 500000;
/// A larger expression of constants is shared by its uses, as any other value is.
constexpr uint32_t kMostCopiedOps = 32;

bool isClosed(const Sharding& sharding) {
  return std::none_of(sharding.dimensions.begin(), sharding.dimensions.end(),
                      [](const Sharding::Dimension& dimension) { return dimension.isOpen; });
}

bool saysNothingYet(const Sharding& sharding) {
  const auto isBlank = [](const Sharding::Dimension& dimension) { return dimension.isOpen && dimension.axes.empty(); };
  return sharding.replicated.empty() && std::all_of(sharding.dimensions.begin(), sharding.dimensions.end(), isBlank);
}

}  // namespace

class ShardingFlow::Builder {
 public:
  Builder(ShardingFlow& flow, const Operation& root, Shardings& written)
      : flow_(flow),
        written_(written),
        facts_(root.context()),
        opRule_(facts_),
        bindings_(root.context().counts().values),
        ofOps_(root.context().counts().operations) {}

  void build(const Operation& root) {
    std::vector<const Operation*> ops;
    root.walk([&](const Operation& op) { ops.push_back(&op); });
    budget_ = ops.size() + kMostOpsOfCalls;
    flow_.firstTensors_.assign(bindings_.size(), TensorId::None);
    for (auto op = ops.rbegin(); op != ops.rend(); ++op) survey(**op);
    if (!root.hasTrait(Trait::Function)) visitRegions(root);
    // The second time finds the functions that only call each other.
    for (const bool evenIfCalled : {false, true}) {
      for (const Operation* op : ops) {
        const bool isEntry = op->hasTrait(Trait::Function) && (evenIfCalled || !about(*op).isCalled);
        if (isEntry && !flow_.firstCalls_.contains(op)) runEntry(*op);
      }
    }
    joinGroups();
    arrangeLinks();
  }

 private:
  using Role = ShardingRole::Kind;
  using Tensors = std::vector<TensorId>;

  /// What holds of an op in every call.
  struct OpFacts {
    bool isDead = false;
    bool isCalled = false;
    /// True if one of its results is in a group.
    bool isGrouped = false;
    bool isRunning = false;
    bool hasReadRule = false;
    const LinkRule* rule = nullptr;
  };
  /// What a value is in the call that is being gone through.
  struct Binding {
    uint32_t call = kNone - 1;
    /// What its users get.
    TensorId tensor = TensorId::None;
    /// What they get instead in `block`, after a chain of constraints.
    TensorId constrained = TensorId::None;
    const Block* block = nullptr;
    /// How many ops it takes to make it from constants. 0 if it is not made so.
    uint32_t constantOps = 0;
    /// True if each use gets a copy. `place` is then where its op is among the links.
    bool isCopied = false;
    uint32_t place = 0;
    TensorId last = TensorId::None;
  };
  struct GroupMember {
    int64_t group;
    /// The value as it is made, and as its users see it.
    TensorId made;
    TensorId seen;
  };

  OpFacts& about(const Operation& op) { return ofOps_[op.id()]; }
  Tensor& at(TensorId id) { return flow_.tensors[static_cast<size_t>(id)]; }
  PartialShape shapeOf(const Value& value) const { return facts_.shapeOf(value.type()).value_or(PartialShape()); }
  Role kindOf(const Operation& op) { return written_.roleOf(op).kind; }

  /// The op's users have been surveyed.
  void survey(const Operation& op) {
    const auto isNeeded = [&](const Value& result) {
      return std::any_of(result.uses().begin(), result.uses().end(),
                         [&](const OpOperand& use) { return !about(use.owner()).isDead; });
    };
    const auto flow = controlFlowOf(op);
    const bool isPure =
        op.hasTrait(Trait::Pure | Trait::Constant) || (op.hasTrait(Trait::PureIfBodyIs) && op.definition()->dimensions);
    about(op).isDead =
        isPure && !op.results().empty() && std::none_of(op.results().begin(), op.results().end(), isNeeded);
    if (kindOf(op) == Role::Group && op.operand(0).definingOp()) about(*op.operand(0).definingOp()).isGrouped = true;
    if (!flow) return;
    std::vector<Body> bodies = flow->bodies;
    bodies.push_back(flow->condition);
    for (const Body body : bodies) {
      const Region* region = body.function ? regionOf(body, op, written_.scope().symbols()) : nullptr;
      if (region) about(*region->parentOp()).isCalled = true;
    }
  }

  // Tensors

  /// `key` tells it from the other sources, so that it is listed once however often it is run.
  uint32_t sourceAt(std::pair<const void*, uint32_t> key, Source source,
                    FunctionRef<std::optional<ShardedValue>()> read) {
    const auto [entry, isNew] = sourceIndices_.try_emplace(key, kNone);
    std::optional<ShardedValue> sharded = isNew ? read() : std::nullopt;
    if (!sharded) return entry->second;
    source.written = std::move(*sharded);
    flow_.sources.push_back(std::move(source));
    return entry->second = flow_.sources.size() - 1;
  }

  uint32_t sourceOn(const Value& value) {
    const Operation* op = value.definingOp() ? value.definingOp() : value.ownerBlock()->parentOp();
    return sourceAt({&value, kNone}, {&value, op, 0, {}}, [&] { return written_.ownOf(value); });
  }

  uint32_t sourceOnResult(const Operation& function, uint32_t index) {
    return sourceAt({&function, index}, {nullptr, &function, index, {}},
                    [&] { return written_.ofResult(function, index); });
  }

  /// A tensor that no value stands for, with the rank of `value`.
  TensorId addHidden(const Value& value, uint32_t source = kNone) {
    const PartialShape shape = shapeOf(value);
    if (!shape.hasRank()) return TensorId::None;
    const auto id = static_cast<TensorId>(flow_.tensors.size());
    flow_.tensors.push_back({.value = &value,
                             .call = call_,
                             .rank = static_cast<uint32_t>(shape.rank()),
                             .holder = id,
                             .source = source,
                             .scope = scope_});
    useCounts_.push_back(0);
    return id;
  }

  /// One is there already if a use came before the definition.
  TensorId tensorFor(const Value& value) {
    Binding& binding = bindings_[value.id()];
    if (binding.call == call_ && !binding.isCopied) return binding.tensor;
    const TensorId id = value.isUndefined() ? TensorId::None : addHidden(value, sourceOn(value));
    if (id != TensorId::None)
      (binding.last == TensorId::None ? flow_.firstTensors_[value.id()] : at(binding.last).next) = id;
    if (binding.call != call_) binding = {.call = call_, .last = binding.last};
    binding.tensor = id;
    if (id != TensorId::None) binding.last = id;
    return id;
  }

  /// The source of what a constraint or a manual computation asks of its operand.
  uint32_t demandAt(const OpOperand& use) {
    const Operation& user = use.owner();
    const Role role = kindOf(user);
    if (role == Role::Manual) return sourceOn(user.region(0).front()->argument(use.index()));
    return role == Role::Constraint ? sourceOn(user.result(0)) : kNone;
  }

  /// Lets the ops that steer propagation act on a value that has just been made. A copy has only one `use`.
  TensorId steer(const Value& value, TensorId tensor, bool isEdge, const OpOperand* onlyUse = nullptr) {
    if (tensor == TensorId::None) return tensor;
    std::optional<uint32_t> demand;
    std::vector<int64_t> groups;
    const auto heed = [&](const OpOperand& use) {
      at(tensor).isFrozen |= kindOf(use.owner()) == Role::Collective;
      const uint32_t asked = demandAt(use);
      if (asked == kNone) return;
      const bool agrees = !demand || (*demand != kNone && areAlike(*demand, asked));
      demand = agrees ? asked : kNone;
    };
    if (onlyUse) heed(*onlyUse);
    if (!bindings_[value.id()].isCopied) std::for_each(value.uses().begin(), value.uses().end(), heed);
    if (!value.definingOp() || about(*value.definingOp()).isGrouped) {
      for (const OpOperand& use : value.uses()) {
        if (const ShardingRole role = written_.roleOf(use.owner()); role.kind == Role::Group)
          groups.push_back(role.group);
      }
    }
    // A closed sharding that all its constraints agree on is the value's own. An edge has others to suit as well, so
    // there it holds only for the users.
    if (demand.value_or(kNone) != kNone && at(tensor).source == kNone && at(tensor).holder == tensor &&
        isClosed(*flow_.sources[*demand].written.sharding)) {
      if (isEdge) tensor = addTwin(value, tensor);
      at(tensor).source = *demand;
    }
    if (!groups.empty()) {
      const TensorId seen = addTwin(value, tensor);
      for (const int64_t group : groups) members_.push_back({group, tensor, seen});
      tensor = seen;
    }
    return bindings_[value.id()].tensor = tensor;
  }

  bool areAlike(uint32_t source, uint32_t other) const {
    const Sharding& a = *flow_.sources[source].written.sharding;
    const Sharding& b = *flow_.sources[other].written.sharding;
    return &a == &b || (a.dimensions == b.dimensions && a.replicated == b.replicated && a.partial == b.partial &&
                        (a.mesh == b.mesh || (a.mesh->axes == b.mesh->axes && a.mesh->deviceIds == b.mesh->deviceIds)));
  }

  /// As if a constraint followed the definition, and took over all the uses.
  TensorId addTwin(const Value& value, TensorId tensor) {
    const TensorId twin = addHidden(value);
    const Operation* op = value.definingOp() ? value.definingOp() : value.ownerBlock()->parentOp();
    addLink(Link::Kind::Edge, *op, alike(value, 1, LinkRule::Kind::Elementwise), std::array{tensor, twin}).isDead =
        false;
    return twin;
  }

  TensorId use(const OpOperand& operand) {
    const Value& value = operand.get();
    const Binding& binding = bindings_[value.id()];
    std::vector<std::pair<const Value*, TensorId>> copies;
    TensorId tensor = binding.call == call_ && binding.isCopied ? copy(value, &operand, copies) : tensorFor(value);
    if (binding.block == operand.owner().block() && !operand.owner().hasTrait(Trait::Terminator))
      tensor = binding.constrained;
    if (tensor != TensorId::None && !about(operand.owner()).isDead) ++useCounts_[static_cast<size_t>(tensor)];
    return tensor;
  }

  Tensors use(std::span<OpOperand> operands) {
    Tensors tensors;
    tensors.reserve(operands.size() + 1);
    for (const OpOperand& operand : operands) tensors.push_back(use(operand));
    return tensors;
  }

  /// Makes an expression of constants anew. Within one copy, each value is made once.
  TensorId copy(const Value& value, const OpOperand* onlyUse, std::vector<std::pair<const Value*, TensorId>>& copies) {
    if (!bindings_[value.id()].isCopied) return tensorFor(value);
    for (const auto& [copied, tensor] : copies) {
      if (copied == &value) return tensor;
    }
    const Operation& op = *value.definingOp();
    Tensors tensors;
    for (const OpOperand& operand : op.operands()) {
      tensors.push_back(copy(operand.get(), nullptr, copies));
      if (tensors.back() != TensorId::None) ++useCounts_[static_cast<size_t>(tensors.back())];
    }
    tensors.push_back(tensorFor(value));
    const uint32_t outerPlace = std::exchange(place_, bindings_[value.id()].place);
    if (!op.operands().empty()) addLink(Link::Kind::Op, op, *ruleOf(op), tensors);
    copies.emplace_back(&value, steer(value, tensors.back(), false, onlyUse));
    place_ = outerPlace;
    return copies.back().second;
  }

  // Links

  const LinkRule& alike(const Value& value, uint32_t operands, LinkRule::Kind kind) {
    const auto [entry, isNew] =
        alikeRules_.try_emplace({value.type().asOpaquePointer(), uint64_t{operands} << 8 | static_cast<uint8_t>(kind)});
    if (isNew) entry->second = &flow_.rules_.emplace_back(LinkRule::alike(shapeOf(value).sizes(), operands, kind));
    return *entry->second;
  }

  /// Null if the op has none, or breaks it.
  const LinkRule* ruleOf(const Operation& op) {
    OpFacts& facts = about(op);
    if (std::exchange(facts.hasReadRule, true) || op.isBroken()) return facts.rule;
    writtenRule_.clear();
    if (written_.statesRule(op, writtenRule_))
      return facts.rule = &flow_.rules_.emplace_back(LinkRule::of(writtenRule_, true));
    if (!op.isWellFormed() || !opRule_.apply(op) || opRule_.fault()) return nullptr;
    // Control values come last, so the rule's tensors are the op's first operands and results.
    for (size_t result = 0; result < opRule_.resultCount(); ++result) {
      if (!opRule_.result(result).hasRank() && opRule_.writtenResult(result).rank() > 0) return nullptr;
    }
    if (opRule_.operandCount() > op.operands().size() || opRule_.resultCount() > op.results().size()) return nullptr;
    return facts.rule = &flow_.rules_.emplace_back(LinkRule::of(opRule_, false));
  }

  Link& addLink(Link::Kind kind, const Operation& op, const LinkRule& rule, std::span<const TensorId> tensors) {
    const auto begin = static_cast<uint32_t>(flow_.linked.size());
    flow_.linked.insert(flow_.linked.end(), tensors.begin(), tensors.end());
    places_.push_back(place_);
    return flow_.links.emplace_back(
        Link{kind, &op, call_, &rule, begin, static_cast<uint32_t>(tensors.size()), {}, false, about(op).isDead});
  }

  /// Sources of another rank than the target take no part.
  void addEdge(const Operation& op, Tensors sources, TensorId target, Link::Kind kind = Link::Kind::Edge) {
    if (target == TensorId::None) return;
    std::erase_if(sources,
                  [&](TensorId source) { return source == TensorId::None || at(source).rank != at(target).rank; });
    const LinkRule& rule = alike(*at(target).value, sources.size(), LinkRule::Kind::Other);
    sources.push_back(target);
    addLink(kind, op, rule, sources);
  }

  /// `whole` is cut along the manual axes of the scope.
  void addCut(const Operation& op, TensorId part, TensorId whole) {
    if (part == TensorId::None || whole == TensorId::None || at(part).rank != at(whole).rank ||
        at(whole).source == kNone)
      return;
    at(whole).reservedFor = scope_;
    at(whole).isAtBoundary = true;
    std::vector<int64_t> pieces(at(whole).rank, 1);
    const Axes& manual = flow_.manualAxes[scope_];
    for (size_t dimension = 0; dimension < pieces.size(); ++dimension) {
      for (const AxisRef axis : flow_.sources[at(whole).source].written.sharding->axesOf(dimension)) {
        if (std::any_of(manual.begin(), manual.end(), [&](AxisRef other) { return other.overlaps(axis); }))
          pieces[dimension] *= axis.size;
      }
    }
    const LinkRule& rule = flow_.rules_.emplace_back(LinkRule::whole(shapeOf(*at(part).value).sizes(), pieces));
    addLink(Link::Kind::Manual, op, rule, std::array{part, whole});
  }

  // Ops

  void visitRegions(const Operation& op, Tensors* arguments = nullptr) {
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

  /// Answers with what each way out of the region hands back.
  std::vector<Tensors> visitBlocks(const Region& region) {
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

  /// So that every value has a tensor.
  void copyUnused(const Block& block) {
    for (const Operation* op = block.back(); op; op = op->previous()) {
      if (op->results().size() != 1) continue;
      const Binding& binding = bindings_[op->result(0).id()];
      std::vector<std::pair<const Value*, TensorId>> copies;
      if (binding.isCopied && binding.tensor == TensorId::None) copy(op->result(0), nullptr, copies);
    }
  }

  void visit(const Operation& op) {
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

  /// 0 unless the op is a constant, or a cheap one on constants.
  uint32_t countConstantOps(const Operation& op, const LinkRule* rule) {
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

  /// True if each of several results has the dimensions of the operand in its place, and of no other.
  static bool handsEachOn(const LinkRule& rule, const Operation& op) {
    const size_t count = rule.operandCount;
    const auto isSame = [&](const LinkRule::Part& a, const LinkRule::Part& b) {
      return a.tensor + count == b.tensor && a.dimension == b.dimension && a.factor == b.factor &&
             rule.factors[a.factor].role == FactorRole::Parallel;
    };
    const auto half = rule.parts.begin() + std::ssize(rule.factors);
    return count > 1 && op.results().size() == count && op.regions().empty() &&
           rule.parts.size() == 2 * rule.factors.size() && std::equal(rule.parts.begin(), half, half, isSame);
  }

  void visitPairs(const Operation& op, const Tensors& operands) {
    for (const Value& result : op.results()) {
      addEdge(op, {operands[result.index()]}, tensorFor(result));
      steer(result, tensorFor(result), true);
    }
  }

  void visitStop(const Operation& op, Stop::Reason reason, Tensors tensors) {
    const auto hasDimensions = [&](TensorId tensor) { return tensor != TensorId::None && at(tensor).rank > 0; };
    const bool takesAny = std::any_of(tensors.begin(), tensors.end(), hasDimensions);
    const auto operandCount = std::ssize(tensors);
    for (const Value& result : op.results()) tensors.push_back(steer(result, tensorFor(result), false));
    visitRegions(op, &tensors);
    // With tensors on one side only, there is nothing to pass.
    const bool givesAny = std::any_of(tensors.begin() + operandCount, tensors.end(), hasDimensions);
    if (givesAny && (takesAny || !op.definition())) flow_.stops.push_back({&op, reason, std::move(tensors)});
  }

  /// A constraint, a barrier, a reshard or a collective.
  void visitSteering(const Operation& op, const ShardingRole& role) {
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

  /// After a chain of constraints on a value, the later ops of the block use the end of the chain in its place.
  void endChain(const Operation& last, TensorId end) {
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

  void visitManual(const Operation& op, const ShardingRole& role) {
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

  /// Nothing if it can be followed.
  std::optional<Stop::Reason> whyNotFollow(const Operation& op, Body body) {
    if (!body.function) return std::nullopt;
    const Region* region = regionOf(body, op, written_.scope().symbols());
    if (!region || region->empty()) return Stop::Reason::UnknownCallee;
    if (about(*region->parentOp()).isRunning) return Stop::Reason::Recursion;
    return budget_ == 0 || depth_ >= kMaxNesting / 2 ? std::optional(Stop::Reason::TooManyCalls) : std::nullopt;
  }

  void visitControlFlow(const Operation& op, const ControlFlow& flow) {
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

  /// How a body gets its arguments.
  struct Entrance {
    /// Null for a function that nothing calls.
    const Operation* op = nullptr;
    std::span<const TensorId> given = {};
    /// True if they are split just as what is given, and false if an edge leads to each.
    bool isShared = false;
    unsigned skipped = 0;
  };

  std::vector<Tensors> enter(const Region& region, const Entrance& entrance) {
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

  /// What is written on the function's results holds for `results`, unless they have their own.
  std::vector<Tensors> runFunction(const Operation& function, const Entrance& entrance, Tensors results) {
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

  void runEntry(const Operation& function) {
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

  // The end

  TensorId holderOf(TensorId tensor) {
    while (at(tensor).holder != tensor) tensor = at(tensor).holder = at(at(tensor).holder).holder;
    return tensor;
  }

  /// From now on `tensor` is split as `other` is.
  void share(TensorId tensor, TensorId other) {
    Tensor& from = at(holderOf(tensor));
    Tensor& to = at(holderOf(other));
    const bool hasOwn = to.source != kNone && !saysNothingYet(*flow_.sources[to.source].written.sharding);
    if (!hasOwn && from.source != kNone) to.source = from.source;
    to.isFrozen |= from.isFrozen;
    from.holder = to.holder;
  }

  /// The members of a group share one sharding. Where theirs are written and differ, only their users get the group's.
  void joinGroups() {
    HashMap<int64_t, TensorId> firstOfGroups;
    for (const GroupMember& member : members_) {
      const TensorId first = firstOfGroups.try_emplace(member.group, member.seen).first->second;
      if (at(first).rank == at(member.seen).rank) share(member.seen, first);
    }
    HashMap<TensorId, uint32_t> agreed;
    for (const GroupMember& member : members_) {
      const uint32_t source = at(holderOf(member.made)).source;
      if (source == kNone || saysNothingYet(*flow_.sources[source].written.sharding)) continue;
      uint32_t& common = agreed.try_emplace(holderOf(member.seen), source).first->second;
      if (common != kNone && !areAlike(common, source)) common = kNone;
    }
    std::erase_if(members_, [&](const GroupMember& member) {
      const auto found = agreed.find(holderOf(member.seen));
      return found != agreed.end() && found->second == kNone;
    });
    for (const GroupMember& member : members_) share(member.made, member.seen);
    for (uint32_t tensor = 0; tensor < flow_.tensors.size(); ++tensor) {
      flow_.tensors[tensor].holder = holderOf(static_cast<TensorId>(tensor));
    }
  }

  /// Puts the copies where their ops are, and drops the links that have nothing to pass.
  void arrangeLinks() {
    std::vector<Link> links;
    for (const uint32_t index :
         sortedPositions(places_.size(), [&](uint32_t a, uint32_t b) { return places_[a] < places_[b]; })) {
      Link& link = flow_.links[index];
      const auto operands = flow_.tensorsOf(link).first(link.rule->operandCount);
      link.sharesOperand = std::any_of(operands.begin(), operands.end(), [&](TensorId operand) {
        return operand != TensorId::None && at(operand).rank > 0 && useCounts_[static_cast<size_t>(operand)] > 1;
      });
      if (!link.rule->parts.empty()) links.push_back(link);
    }
    flow_.links = std::move(links);
  }

  ShardingFlow& flow_;
  Shardings& written_;
  FactSource facts_;
  OpRule opRule_;
  DimensionRule writtenRule_;
  /// By `Value::id`, by `Operation::id`, by tensor and by link.
  std::vector<Binding> bindings_;
  std::vector<OpFacts> ofOps_;
  std::vector<uint32_t> useCounts_;
  std::vector<uint32_t> places_;
  HashMap<std::pair<const void*, uint32_t>, uint32_t> sourceIndices_;
  HashMap<std::pair<const void*, uint64_t>, const LinkRule*> alikeRules_;
  std::vector<GroupMember> members_;

  uint32_t call_ = kNone;
  uint32_t scope_ = 0;
  /// Counts the ops in the order in which they run.
  uint32_t place_ = 0;
  uint32_t depth_ = 0;
  size_t budget_ = 0;
};

ShardingFlow::ShardingFlow(const Operation& root, Shardings& written) {
  if (!written.mayHaveAny()) return;
  Builder(*this, root, written).build(root);
  if (!sources.empty()) return;
  calls.clear();
  tensors.clear();
  links.clear();
  stops.clear();
  firstTensors_.clear();
  firstCalls_.clear();
}

std::string describeStop(const ShardingFlow::Stop& stop) {
  constexpr std::string_view kReasons[] = {"for which irpad has no rule", "whose callee has no body here",
                                           "which is a recursive call", "which is one call more than irpad follows"};
  return concat(inQuotes(stop.op->name()), ", ", kReasons[static_cast<size_t>(stop.reason)]);
}

TensorId ShardingFlow::find(const Value& value, uint32_t call) const {
  const TensorId first = value.id() < firstTensors_.size() ? firstTensors_[value.id()] : TensorId::None;
  for (TensorId tensor = first; call != kNone && tensor != TensorId::None; tensor = (*this)[tensor].next) {
    if ((*this)[tensor].call == call) return tensor;
  }
  return first;
}

TensorId ShardingFlow::findResult(const Operation& function, size_t index) const {
  const auto found = firstCalls_.find(&function);
  return found != firstCalls_.end() && index < calls[found->second].results.size() ? calls[found->second].results[index]
                                                                                   : TensorId::None;
}

}  // namespace irpad
