#include "analysis/sharding/sharding_flow.h"

#include "analysis/sharding/flow_builder.h"
#include "ops/op_definition.h"
#include "support/sort.h"

namespace irpad {
namespace {

/// Calls can multiply a program's size without bound. They are followed until it has grown by this many ops.
constexpr size_t kMostOpsOfCalls = 500000;

bool saysNothingYet(const Sharding& sharding) {
  const auto isBlank = [](const Sharding::Dimension& dimension) { return dimension.isOpen && dimension.axes.empty(); };
  return sharding.replicated.empty() && std::all_of(sharding.dimensions.begin(), sharding.dimensions.end(), isBlank);
}

}  // namespace

void ShardingFlow::Builder::build(const Operation& root) {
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

void ShardingFlow::Builder::survey(const Operation& op) {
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

TensorId ShardingFlow::Builder::holderOf(TensorId tensor) {
  while (at(tensor).holder != tensor) tensor = at(tensor).holder = at(at(tensor).holder).holder;
  return tensor;
}

void ShardingFlow::Builder::share(TensorId tensor, TensorId other) {
  Tensor& from = at(holderOf(tensor));
  Tensor& to = at(holderOf(other));
  const bool hasOwn = to.source != kNone && !saysNothingYet(*flow_.sources[to.source].written.sharding);
  if (!hasOwn && from.source != kNone) to.source = from.source;
  to.isFrozen |= from.isFrozen;
  from.holder = to.holder;
}

void ShardingFlow::Builder::joinGroups() {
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

void ShardingFlow::Builder::arrangeLinks() {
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
