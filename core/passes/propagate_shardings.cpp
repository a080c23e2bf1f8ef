#include "analysis/sharding/propagation.h"
#include "ops/function.h"
#include "passes/general_passes.h"
#include "source/source_map.h"

namespace irpad {
namespace {

/// Asks the notation to write down what a propagation has found.
class ShardingWriter {
 public:
  ShardingWriter(const Propagation& found, SymbolTables& symbols)
      : found_(found), flow_(found.flow()), symbols_(symbols) {
    for (const ShardingFlow::Call& call : flow_.calls) callsOf_[call.function].push_back(&call);
    // The argument of a manual computation is written as the whole that it is a part of.
    for (const ShardingFlow::Link& link : flow_.links) {
      if (link.kind != ShardingFlow::Link::Kind::Manual) continue;
      const TensorId whole = flow_.tensorsOf(link).back();
      wholes_[flow_.sources[flow_[whole].source].value].push_back(whole);
    }
  }

  void write(Operation& op) {
    ShardingsOfOp shardings;
    if (op.regions().size() == 1 && !op.region(0).empty()) {
      for (const Value* argument : op.region(0).front()->arguments())
        shardings.arguments.push_back(agreed(tensorsOf(*argument)));
    }
    for (const Value& result : op.results()) shardings.results.push_back(agreed(tensorsOf(result)));
    const FunctionType type = op.hasTrait(Trait::Function) ? functionType(op) : FunctionType();
    for (size_t index = 0; type && index < type.results().size(); ++index) {
      std::vector<TensorId> tensors;
      for (const ShardingFlow::Call* call : callsOf_[&op]) {
        if (index < call->results.size()) tensors.push_back(call->results[index]);
      }
      shardings.results.push_back(agreed(tensors));
    }
    const auto isKnown = [](const Sharding* sharding) { return sharding != nullptr; };
    if (std::any_of(shardings.arguments.begin(), shardings.arguments.end(), isKnown) ||
        std::any_of(shardings.results.begin(), shardings.results.end(), isKnown)) {
      flow_.sources.front().written.notation->write(op, shardings, symbols_);
    }
  }

 private:
  std::vector<TensorId> tensorsOf(const Value& value) const {
    if (const auto whole = wholes_.find(&value); whole != wholes_.end()) return whole->second;
    std::vector<TensorId> tensors;
    for (TensorId tensor = flow_.find(value); tensor != TensorId::None; tensor = flow_[tensor].next)
      tensors.push_back(tensor);
    return tensors;
  }

  /// Null unless all are split alike, and over some axis: the text has one place for all calls and uses.
  const Sharding* agreed(std::span<const TensorId> tensors) const {
    const Sharding* first = tensors.empty() ? nullptr : found_.of(tensors.front()).get();
    const auto isSplit = [](const Sharding::Dimension& dimension) { return !dimension.axes.empty(); };
    const bool areAlike =
        std::all_of(tensors.begin(), tensors.end(), [&](TensorId tensor) { return found_.of(tensor).get() == first; });
    return first && areAlike && std::any_of(first->dimensions.begin(), first->dimensions.end(), isSplit) ? first
                                                                                                         : nullptr;
  }

  const Propagation& found_;
  const ShardingFlow& flow_;
  SymbolTables& symbols_;
  HashMap<const Operation*, std::vector<const ShardingFlow::Call*>> callsOf_;
  HashMap<const Value*, std::vector<TensorId>> wholes_;
};

void propagateShardings(Operation& root, const PassRun& run) {
  Shardings written(root.context(), run.source.text());
  const ShardingFlow flow(root, written);
  if (flow.sources.empty()) return;
  const Propagation found(flow);
  ShardingWriter writer(found, written.scope().symbols());
  root.walk([&](Operation& op) {
    if (!sourceOf(op).isLoose) writer.write(op);
  });
  HashSet<const Operation*> told;
  for (const ShardingFlow::Stop& stop : flow.stops) {
    if (!told.insert(stop.op).second) continue;
    run.diagnostics.report(Severity::Note, "propagation-stops"_code, nameRangeOf(*stop.op))
        << "no sharding was propagated through " << describeStop(stop);
  }
}

}  // namespace

constinit const Pass kPropagateShardingsPass{
    "propagate-shardings",
    "Works out how each tensor is split from the shardings that are written, and writes that in.",
    {},
    propagateShardings};

}  // namespace irpad
