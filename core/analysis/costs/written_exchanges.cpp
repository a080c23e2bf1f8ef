// The collectives that a text has as ops, with the mesh axes that their groups of devices run along.

#include <algorithm>

#include "analysis/costs/exchanges.h"
#include "builtin/shaped_types.h"
#include "ops/interfaces/dataflow.h"

namespace irpad {
namespace {

/// The devices that work together, for a permutation those that its pairs link.
std::vector<std::vector<int64_t>> teamsOf(const CollectiveOp& collective) {
  std::vector<std::vector<int64_t>> teams = collective.groups;
  for (const auto& [source, target] : collective.pairs) teams.push_back({source, target});
  return teams;
}

/// The axes along which the members of a team differ. None if it lists no teams, or if a group is only a part of what
/// lies along them.
Axes axesOfTeams(const CollectiveOp& collective, const Mesh& mesh) {
  HashMap<int64_t, int64_t> positions;
  for (const int64_t id : mesh.deviceIds) positions.try_emplace(id, positions.size());
  const auto positionOf = [&](int64_t id) { return positions.contains(id) ? positions.at(id) : id; };
  const std::vector<std::vector<int64_t>> teams = teamsOf(collective);
  Axes axes;
  size_t count = 1;
  for (uint32_t axis = 0; axis < mesh.axes.size(); ++axis) {
    const AxisRef ref = mesh.wholeAxis(axis);
    const auto differs = [&](const std::vector<int64_t>& team) {
      return std::any_of(team.begin(), team.end(), [&](int64_t id) {
        return mesh.coordinate(positionOf(id), ref) != mesh.coordinate(positionOf(team.front()), ref);
      });
    };
    if (ref.size == 1 || std::none_of(teams.begin(), teams.end(), differs)) continue;
    axes.push_back(ref);
    count *= ref.size;
  }
  return collective.groups.empty() || collective.groups.front().size() == count ? axes : Axes();
}

/// Says what the op does to its first operand as two shardings of a larger tensor, of which that is one part.
void describeAsShardings(Exchange& exchange, const CollectiveOp& collective) {
  const auto part =
      exchange.op->operands().empty() ? ShapedType() : exchange.op->operand(0).type().dyn_cast<ShapedType>();
  if (!part || !part.hasStaticShape() || exchange.axes.empty() || !collective.pairs.empty()) return;
  std::vector<int64_t> shape(part.shape().begin(), part.shape().end());
  Sharding before{exchange.mesh, std::vector<Sharding::Dimension>(shape.size())};
  Sharding after = before;
  const auto isInside = [&](std::optional<int64_t> dimension) {
    return dimension >= 0 && dimension < std::ssize(shape);
  };
  if (isInside(collective.joinedDimension)) {
    before.dimensions[*collective.joinedDimension].axes = exchange.axes;
    int64_t& size = shape[*collective.joinedDimension];
    if (__builtin_mul_overflow(size, before.tileCount(*collective.joinedDimension), &size)) return;
  } else if (collective.reduces()) {
    for (const AxisRef ref : exchange.axes) before.partial.push_back({ref});
  } else {
    return;
  }
  if (isInside(collective.splitDimension)) after.dimensions[*collective.splitDimension].axes = exchange.axes;
  const auto describe = [&](Sharding sharding) {
    return ShardedValue{std::make_shared<const Sharding>(std::move(sharding)), shape, part.elementType()};
  };
  exchange.before = describe(std::move(before));
  exchange.after = describe(std::move(after));
}

/// The op that gives the outcome: for the start of an asynchronous collective, the one that waits for it.
const Operation& finishOf(const Operation& op) {
  if (op.results().size() != 1 || !op.result(0).hasOneUse() || tupleItemsOf(op.result(0).type()).empty()) return op;
  const Operation& user = (*op.result(0).uses().begin()).owner();
  const std::vector<Type> items = tupleItemsOf(op.result(0).type());
  // Its tuple has the operands and then the outcome, where that of a collective of several tensors has only those.
  const bool holdsOperands = items.size() > op.operands().size() || !tupleItemsOf(items.front()).empty();
  return holdsOperands && user.operands().size() == 1 ? user : op;
}

}  // namespace

std::vector<Exchange> findWrittenExchanges(const SplitProgram& program) {
  const Execution& execution = program.execution();
  HashMap<const Operation*, std::vector<const Execution::Step*>> runs;
  for (const Execution::Step& step : execution.steps()) {
    if (!step.isHandover && step.op->definition() && step.op->definition()->collective) runs[step.op].push_back(&step);
  }

  std::vector<Exchange> written;
  program.root().walk([&](const Operation& op) {
    const std::optional<CollectiveOp> collective = collectiveOf(op);
    if (!collective) return;
    Exchange exchange{.kind = collective->kind, .op = &op, .bytes = 0, .mesh = program.mesh()};
    for (const Value& result : finishOf(op).results()) {
      if (isControl(result)) continue;
      const std::optional<double> bytes = program.bytesOf(result);
      exchange.bytes = exchange.bytes && bytes ? std::optional(*exchange.bytes + *bytes) : std::nullopt;
    }
    const Execution::Step* first = runs.contains(&op) ? runs[&op].front() : nullptr;
    if (first) exchange.times = 0;
    for (const Execution::Step* step : runs[&op]) {
      exchange.times += execution.frames()[step->frame].times;
      exchange.areTimesKnown = exchange.areTimesKnown && execution.frames()[step->frame].areTimesKnown;
    }
    if (first && first->results.size() == 1 && &finishOf(op) == &op) exchange.bytes = program[first->results[0]].bytes;

    // One that is written on whole tensors says in their shardings what it does.
    if (first && program.passesOn(*first)) {
      exchange.before = program[first->operands.front()];
      exchange.after = program[first->results.front()];
    }
    if (exchange.before.sharding && exchange.after.sharding) {
      exchange.mesh = exchange.before.sharding->mesh;
      for (const Collective& step : communication(*exchange.before.sharding, *exchange.after.sharding)) {
        if (step.kind != Collective::Kind::Slice)
          exchange.axes.insert(exchange.axes.end(), step.refs.begin(), step.refs.end());
      }
    } else if (exchange.mesh) {
      exchange.axes = axesOfTeams(*collective, *exchange.mesh);
      describeAsShardings(exchange, *collective);
    }
    written.push_back(std::move(exchange));
  });
  return written;
}

}  // namespace irpad
