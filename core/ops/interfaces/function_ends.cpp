#include "ops/interfaces/function_ends.h"

#include <charconv>

#include "builtin/numbers.h"
#include "ops/attribute_places.h"
#include "ops/interfaces/control_flow.h"
#include "support/sort.h"

namespace irpad {
namespace {

bool marksItsEnds(const Operation& op) { return op.hasTrait(Trait::Function) && op.hasTrait(Trait::NoTerminator); }

}  // namespace

std::vector<const Value*> inputsOf(const Region& body, unsigned skipped) {
  if (body.empty() || !marksItsEnds(*body.parentOp())) return dataArgumentsOf(body, skipped);
  std::vector<const Value*> inputs;
  for (const Operation& op : body.front()->operations()) {
    if (op.attribute<IntegerAttr>(kParameterNumber) && !op.results().empty()) inputs.push_back(&op.result(0));
  }
  const auto numberOf = [](const Value* input) {
    return input->definingOp()->attribute<IntegerAttr>(kParameterNumber).toInt64();
  };
  stableSort(inputs.begin(), inputs.end(), [&](const Value* a, const Value* b) { return numberOf(a) < numberOf(b); });
  return inputs;
}

const Operation* rootOf(const Block& block) {
  if (!marksItsEnds(*block.parentOp())) return nullptr;
  for (const Operation& op : block.operations()) {
    if (op.attribute(kRoot)) return &op;
  }
  return block.back();
}

// The keys belong to no dialect. JAX marks each argument, and XLA lists them on the module: `{ {0}: (3, {}) }`.
std::vector<bool> donationsOf(const Operation& function) {
  std::vector<bool> donations;
  for (const Value* input : function.regions().empty() ? std::vector<const Value*>() : inputsOf(function.region(0))) {
    donations.push_back(siteOfArgument(*input, "tf.aliasing_output") || siteOfArgument(*input, "jax.buffer_donor"));
  }
  for (const std::string_view key : {"input_output_alias", "buffer_donor"}) {
    const Attribute list = function.parentOp() ? function.parentOp()->attribute(key) : Attribute();
    const std::string text = list ? list.str() : "";
    for (size_t open = text.find('('); open != std::string::npos; open = text.find('(', open + 1)) {
      size_t number = donations.size();
      std::from_chars(text.data() + open + 1, text.data() + text.size(), number);
      if (number < donations.size()) donations[number] = true;
    }
  }
  return donations;
}

}  // namespace irpad
