// The tensors that values stand for, and the links between them.

#include "analysis/sharding/flow_builder.h"
#include "ops/op_definition.h"

namespace irpad {
namespace {

bool isClosed(const Sharding& sharding) {
  return std::none_of(sharding.dimensions.begin(), sharding.dimensions.end(),
                      [](const Sharding::Dimension& dimension) { return dimension.isOpen; });
}

}  // namespace

uint32_t ShardingFlow::Builder::sourceAt(std::pair<const void*, uint32_t> key, Source source,
                                         FunctionRef<std::optional<ShardedValue>()> read) {
  const auto [entry, isNew] = sourceIndices_.try_emplace(key, kNone);
  std::optional<ShardedValue> sharded = isNew ? read() : std::nullopt;
  if (!sharded) return entry->second;
  source.written = std::move(*sharded);
  flow_.sources.push_back(std::move(source));
  return entry->second = flow_.sources.size() - 1;
}

uint32_t ShardingFlow::Builder::sourceOn(const Value& value) {
  const Operation* op = value.definingOp() ? value.definingOp() : value.ownerBlock()->parentOp();
  return sourceAt({&value, kNone}, {&value, op, 0, {}}, [&] { return written_.ownOf(value); });
}

uint32_t ShardingFlow::Builder::sourceOnResult(const Operation& function, uint32_t index) {
  return sourceAt({&function, index}, {nullptr, &function, index, {}},
                  [&] { return written_.ofResult(function, index); });
}

TensorId ShardingFlow::Builder::addHidden(const Value& value, uint32_t source) {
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

TensorId ShardingFlow::Builder::tensorFor(const Value& value) {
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

uint32_t ShardingFlow::Builder::demandAt(const OpOperand& use) {
  const Operation& user = use.owner();
  const Role role = kindOf(user);
  if (role == Role::Manual) return sourceOn(user.region(0).front()->argument(use.index()));
  return role == Role::Constraint ? sourceOn(user.result(0)) : kNone;
}

TensorId ShardingFlow::Builder::steer(const Value& value, TensorId tensor, bool isEdge, const OpOperand* onlyUse) {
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

bool ShardingFlow::Builder::areAlike(uint32_t source, uint32_t other) const {
  const Sharding& a = *flow_.sources[source].written.sharding;
  const Sharding& b = *flow_.sources[other].written.sharding;
  return &a == &b || (a.dimensions == b.dimensions && a.replicated == b.replicated && a.partial == b.partial &&
                      (a.mesh == b.mesh || (a.mesh->axes == b.mesh->axes && a.mesh->deviceIds == b.mesh->deviceIds)));
}

TensorId ShardingFlow::Builder::addTwin(const Value& value, TensorId tensor) {
  const TensorId twin = addHidden(value);
  const Operation* op = value.definingOp() ? value.definingOp() : value.ownerBlock()->parentOp();
  addLink(Link::Kind::Edge, *op, alike(value, 1, LinkRule::Kind::Elementwise), std::array{tensor, twin}).isDead = false;
  return twin;
}

TensorId ShardingFlow::Builder::use(const OpOperand& operand) {
  const Value& value = operand.get();
  const Binding& binding = bindings_[value.id()];
  std::vector<std::pair<const Value*, TensorId>> copies;
  TensorId tensor = binding.call == call_ && binding.isCopied ? copy(value, &operand, copies) : tensorFor(value);
  if (binding.block == operand.owner().block() && !operand.owner().hasTrait(Trait::Terminator))
    tensor = binding.constrained;
  if (tensor != TensorId::None && !about(operand.owner()).isDead) ++useCounts_[static_cast<size_t>(tensor)];
  return tensor;
}

ShardingFlow::Builder::Tensors ShardingFlow::Builder::use(std::span<OpOperand> operands) {
  Tensors tensors;
  tensors.reserve(operands.size() + 1);
  for (const OpOperand& operand : operands) tensors.push_back(use(operand));
  return tensors;
}

TensorId ShardingFlow::Builder::copy(const Value& value, const OpOperand* onlyUse,
                                     std::vector<std::pair<const Value*, TensorId>>& copies) {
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

const LinkRule& ShardingFlow::Builder::alike(const Value& value, uint32_t operands, LinkRule::Kind kind) {
  const auto [entry, isNew] =
      alikeRules_.try_emplace({value.type().asOpaquePointer(), uint64_t{operands} << 8 | static_cast<uint8_t>(kind)});
  if (isNew) entry->second = &flow_.rules_.emplace_back(LinkRule::alike(shapeOf(value).sizes(), operands, kind));
  return *entry->second;
}

const LinkRule* ShardingFlow::Builder::ruleOf(const Operation& op) {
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

ShardingFlow::Link& ShardingFlow::Builder::addLink(Link::Kind kind, const Operation& op, const LinkRule& rule,
                                                   std::span<const TensorId> tensors) {
  const auto begin = static_cast<uint32_t>(flow_.linked.size());
  flow_.linked.insert(flow_.linked.end(), tensors.begin(), tensors.end());
  places_.push_back(place_);
  return flow_.links.emplace_back(
      Link{kind, &op, call_, &rule, begin, static_cast<uint32_t>(tensors.size()), {}, false, about(op).isDead});
}

void ShardingFlow::Builder::addEdge(const Operation& op, Tensors sources, TensorId target, Link::Kind kind) {
  if (target == TensorId::None) return;
  std::erase_if(sources,
                [&](TensorId source) { return source == TensorId::None || at(source).rank != at(target).rank; });
  const LinkRule& rule = alike(*at(target).value, sources.size(), LinkRule::Kind::Other);
  sources.push_back(target);
  addLink(kind, op, rule, sources);
}

void ShardingFlow::Builder::addCut(const Operation& op, TensorId part, TensorId whole) {
  if (part == TensorId::None || whole == TensorId::None || at(part).rank != at(whole).rank || at(whole).source == kNone)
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

}  // namespace irpad
