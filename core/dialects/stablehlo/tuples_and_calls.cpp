#include "dialects/stablehlo/tuples_and_calls.h"

#include "ops/shapes/tensor_facts.h"
#include "semantics/kernels/ruled_op.h"
#include "support/words.h"

namespace irpad::stablehlo {
namespace {

/// Its results, which HLO has in a tuple, say how many elements to keep. False if they do not fit the operand.
bool takeTopK(Activation& run, const Tensor& input) {
  const std::vector<Type> written = typesOf(run.op().results());
  const auto items = FactSource(run.op().context()).itemsOf(written[0]);
  const std::span<const Type> types = items.value_or(written);
  const auto values = types.size() == 2 ? types[0].dyn_cast<ShapedType>() : ShapedType();
  if (!values || !values.hasStaticShape() || input.rank() == 0 || values.elementType() != input.elementType() ||
      !std::ranges::equal(values.shape(), input.shape(), std::less_equal()) ||
      !elementTypeOrSelf(types[1]).isa<IntegerType>()) {
    return false;
  }
  Computation computation{.budget = &run};
  const std::vector<Tensor> best = kernels::keepBest(computation, input, values.shape(), /*wantsGreatest=*/true);
  if (best.empty()) return false;
  Data results{best[0], kernels::convert(best[1], elementTypeOrSelf(types[1]))};
  items ? run.give(Datum(std::move(results))) : run.give(std::move(results));
  return true;
}

}  // namespace

void makeTuple(Activation& run) { run.give(Datum(run.take(run.op().operands()))); }

void takeFromTuple(Activation& run) {
  const Attribute index = run.op().attribute("index");
  const auto place = FactSource(run.op().context()).integersOf(index).value_or(std::vector<int64_t>{-1}).front();
  const Datum::Tuple* tuple = run.operand(0).tuple();
  if (tuple && place >= 0 && place < std::ssize(*tuple)) return run.give((*tuple)[place]);
  run.fail(RunFault::Undefined) << "is given no tuple with an element " << place;
}

void makeToken(Activation& run) { run.give(Datum()); }

void callTarget(Activation& run) {
  constexpr std::string_view kMarkers =
      "Sharding xla.sdy.FuncResultSharding annotate_device_placement MoveToHost MoveToDevice LayoutConstraint";
  const Operation& op = run.op();
  std::string target(stringValue(op.attribute("call_target_name")));
  if (const Attribute quoted = op.attribute("custom_call_target")) std::erase(target = quoted.str(), '"');
  if (hasWord(kMarkers, target) && op.operands().size() == op.results().size()) return handOn(run);
  const Tensor* input = op.operands().size() == 1 && !op.results().empty() ? run.operand(0).tensor() : nullptr;
  if (input && hasWord("TopK mhlo.topk", target) && takeTopK(run, *input)) return;
  run.fail(RunFault::Unsupported) << "cannot be run, because it calls " << inQuotes(target)
                                  << ", which is outside the program";
}

}  // namespace irpad::stablehlo
