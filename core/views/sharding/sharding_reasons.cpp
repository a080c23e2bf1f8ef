#include "views/sharding/sharding_reasons.h"

#include "document/analyses.h"
#include "ide/op_facts.h"
#include "ops/function.h"
#include "ops/interfaces/user_names.h"

namespace irpad {
namespace {

/// Of a longer path, the two ends are told.
constexpr size_t kMostSteps = 40;

ShardingStep stepAt(Document& document, SourceRange range, std::string text) {
  return {std::move(text), document.toText(range), document.source().line(range.begin)};
}

class ShardingExplainer {
 public:
  explicit ShardingExplainer(Document& document)
      : document_(document), found_(propagationOf(document)), flow_(found_.flow()) {}

  std::vector<ShardingReason> explain(TensorId tensor) {
    if (const ShardingFlow::Stop* stop = found_.stopNear(tensor)) {
      return {{concat("Not known: a sharding might reach it through ", describeStop(*stop), '.'),
               {stepAt(document_, nameRangeOf(*stop->op), "Propagation stops here")}}};
    }
    const Sharding* sharding = found_.of(tensor).get();
    std::vector<ShardingReason> reasons;
    if (found_.isTrimmed(tensor)) {
      reasons.push_back(
          {concat(
               "What a program or a manual computation takes and gives must be cut evenly, so the compiler makes this ",
               shardingLabel(*sharding), '.'),
           {}});
    }
    if (!sharding || !found_.isInferred(tensor)) return reasons;
    for (size_t dimension = 0; dimension < sharding->dimensions.size(); ++dimension) {
      for (const AxisRef axis : sharding->axesOf(dimension)) {
        const Propagation::Arrival* arrival = found_.arrivalOf(tensor, axis);
        if (arrival) reasons.push_back(follow(*arrival, tensor, *sharding->mesh));
      }
    }
    if (!reasons.empty()) return reasons;
    if (const uint32_t source = flow_[flow_[tensor].holder].source; source != ShardingFlow::kNone) {
      return {{concat("It takes the sharding that is written on ", nameOfSource(source), '.'),
               {stepAtSource(source, "Written")}}};
    }
    return {{flow_[tensor].rank == 0 ? "A scalar has nothing to split."
                                     : "No axis of a written sharding reaches it, so it stays whole.",
             {}}};
  }

 private:
  std::string nameOf(const Value& value) const {
    return abbreviated(displayNameOf(document_.source().text(), value), 60);
  }

  std::string nameOfSource(uint32_t index) const {
    const ShardingFlow::Source& source = flow_.sources[index];
    if (source.value) return nameOf(*source.value);
    const std::string own = shortPath(userPathOfResult(*source.op, source.resultIndex));
    const StringAttr function = symbolName(*source.op);
    return abbreviated(
        own.empty() ? concat("result ", source.resultIndex, " of @", function ? function.value() : "") : own, 60);
  }

  ShardingStep stepAtSource(uint32_t index, std::string_view what) const {
    const ShardingFlow::Source& source = flow_.sources[index];
    const SourceRange range = source.written.range.empty() ? nameRangeOf(*source.op) : source.written.range;
    return stepAt(document_, range, concat(what, " on ", nameOfSource(index)));
  }

  std::string dimensionOf(const Propagation::Arrival& arrival) const {
    return dimensionName(arrival.dimension, flow_[arrival.tensor].rank);
  }

  ShardingStep stepThroughLink(const Propagation::Arrival& arrival) const {
    const ShardingFlow::Link& link = flow_.links[arrival.link];
    const auto results = flow_.tensorsOf(link).subspan(link.rule->operandCount);
    const auto isResult = [&](TensorId tensor) {
      return std::any_of(results.begin(), results.end(), [&](TensorId result) {
        return result != TensorId::None && flow_[result].holder == flow_[tensor].holder;
      });
    };
    const std::string_view way = isResult(arrival.tensor)                   ? "Forward"
                                 : isResult(found_.before(arrival)->tensor) ? "Backward"
                                                                            : "Across";
    const bool returns = link.kind == ShardingFlow::Link::Kind::Return;
    const std::string_view op = returns ? "the return" : link.op->name().substr(link.op->name().find('.') + 1);
    const std::string target =
        returns && isResult(arrival.tensor) ? "the result" : nameOf(*flow_[arrival.tensor].value);
    const Operation* last = returns ? link.op->region(0).front()->back() : nullptr;
    return stepAt(document_, nameRangeOf(last ? *last : *link.op),
                  concat(way, " through ", op, " to ", target, ", ", dimensionOf(arrival)));
  }

  ShardingReason follow(const Propagation::Arrival& last, TensorId tensor, const Mesh& mesh) const {
    std::vector<const Propagation::Arrival*> path;
    for (const Propagation::Arrival* arrival = &last; arrival; arrival = found_.before(*arrival))
      path.push_back(arrival);
    std::reverse(path.begin(), path.end());
    const std::string how = mesh.isImplied ? concat(last.axis.size, " ways") : "over " + mesh.nameOf(last.axis);
    ShardingReason reason{concat(dimensionOf(last), " split ", how),
                          {stepAtSource(last.source, concat("Written for ", dimensionOf(*path.front())))}};
    reason.sentence[0] = static_cast<char>(reason.sentence[0] - 'a' + 'A');
    const bool isOwn = path.size() == 1 && flow_.sources[last.source].value == flow_[tensor].value;
    reason.sentence +=
        isOwn ? ", as is written on it." : concat(", because of the sharding on ", nameOfSource(last.source), '.');
    for (size_t index = 1; index < path.size(); ++index) {
      if (index == kMostSteps / 2 && path.size() > kMostSteps + 1) {
        reason.steps.push_back({concat("Through ", path.size() - kMostSteps, " more ops"), {}, 0});
        index = path.size() - kMostSteps / 2;
      }
      reason.steps.push_back(stepThroughLink(*path[index]));
    }
    return reason;
  }

  Document& document_;
  const Propagation& found_;
  const ShardingFlow& flow_;
};

std::vector<std::vector<std::string>> nameAxes(const Sharding& sharding, size_t rank) {
  std::vector<std::vector<std::string>> names(std::max(rank, sharding.dimensions.size()));
  for (size_t dimension = 0; dimension < names.size(); ++dimension) {
    for (const AxisRef axis : sharding.axesOf(dimension)) names[dimension].push_back(sharding.mesh->nameOf(axis));
  }
  return names;
}

}  // namespace

std::vector<ShardingReason> explainSharding(Document& document, TensorId tensor) {
  return ShardingExplainer(document).explain(tensor);
}

ShardingStops listShardingStops(Document& document, uint32_t limit) {
  ShardingStops stops;
  HashSet<const Operation*> seen;
  for (const ShardingFlow::Stop& stop : propagationOf(document).flow().stops) {
    if (seen.insert(stop.op).second && stops.count++ < limit)
      stops.listed.push_back(stepAt(document, nameRangeOf(*stop.op), describeStop(stop)));
  }
  return stops;
}

std::optional<ShardingReason> unknownShardingAt(Document& document, uint32_t offset) {
  const Propagation& found = propagationOf(document);
  for (const Value& result : unwrapped(document.opAt(document.source().fromUtf16(offset))).results()) {
    const TensorId tensor = found.flow().find(result);
    if (found.stopNear(tensor)) return explainSharding(document, tensor).front();
  }
  return std::nullopt;
}

std::optional<ShardingAnswer> shardingOfValue(Document& document, const ValueAddress& address, bool explains) {
  const Operation* op = address.op < document.ops().size() ? document.ops()[address.op] : nullptr;
  const FunctionType type = op && op->hasTrait(Trait::Function) && address.kind == ValueAddress::Kind::Result
                                ? functionType(*op)
                                : FunctionType();
  const Value* value = valueAtAddress(document, address);
  if (!value && !(type && address.index < type.results().size())) return std::nullopt;

  const Propagation& found = propagationOf(document);
  const TensorId tensor = value ? found.flow().find(*value) : found.flow().findResult(*op, address.index);
  const std::optional<ShardedValue> sharded =
      value ? shardingOf(document, *value) : shardingsOf(document).ofResult(*op, address.index);
  ShardingAnswer answer;
  // The argument of a manual computation is drawn as the whole, but it is the part. A variable's sharding is that of
  // its contents, which have more dimensions than it has.
  const std::shared_ptr<const Sharding>& own = found.of(tensor);
  if (own && (!sharded || sharded->sharding->dimensions.size() <= own->dimensions.size())) {
    answer = {nameAxes(*own, 0),
              found.isTrimmed(tensor) || (value ? sharded && sharded->isInferred : found.isInferred(tensor)),
              {}};
  } else if (sharded) {
    answer.axes = nameAxes(*sharded->sharding, sharded->shape ? sharded->shape->size() : 0);
  }
  if (explains && (answer.isInferred || !answer.axes)) answer.reasons = explainSharding(document, tensor);
  return answer;
}

}  // namespace irpad
