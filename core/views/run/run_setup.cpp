#include "views/run/run_setup.h"

#include <algorithm>

#include "ide/op_facts.h"
#include "interpreter/arguments.h"
#include "interpreter/interpreter.h"
#include "ops/function.h"
#include "ops/interfaces/function_ends.h"
#include "ops/op_definition.h"
#include "ops/symbols.h"

namespace irpad {
namespace {

constexpr size_t kLongestParameterText = 80;

bool mayBeginARun(const Operation& op) {
  const OpDefinition* definition = op.definition();
  if (!definition) return false;
  return op.isBroken() || definition->kernel || definition->execute || definition->controlFlow ||
         definition->collective || op.hasTrait(Trait::Constant | Trait::Terminator) || isParameter(op);
}

bool holdsNoNumbers(const Value* input) {
  const auto shaped = input->type().dyn_cast<ShapedType>();
  return shaped && !ElementLayout(shaped.elementType()).isNumeric();
}

}  // namespace

bool mayRun(Document& document) {
  return std::ranges::any_of(entriesOf(document.module()), [](const Operation* function) {
    const Operation* first = function->region(0).front()->front();
    return first && mayBeginARun(*first) && std::ranges::none_of(inputsOf(function->region(0)), holdsNoNumbers);
  });
}

const Operation* chooseEntry(const Document& document, std::string_view entry) {
  const Operation* named = findEntry(document.module(), entry);
  return named ? named : findEntry(document.module(), "");
}

RunSetup runSetup(Document& document, const std::string& entry) {
  RunSetup setup;
  const Operation* function = chooseEntry(document, entry);
  if (!function) return setup;
  HashSet<std::string> names;
  for (const Operation* other : entriesOf(document.module())) names.emplace(symbolName(*other).value());
  setup.entries = std::move(names).extract();
  setup.entry = symbolName(*function).value();
  setup.hasBranches =
      std::ranges::any_of(document.ops(), [](const Operation* op) { return !op->successors().empty(); });
  for (const Value* input : inputsOf(function->region(0))) {
    const size_t index = setup.parameters.size();
    const std::string name = displayNameOf(document.source().text(), *input);
    setup.parameters.push_back({name.empty() ? concat("argument ", index) : abbreviated(name, kLongestParameterText),
                                input->type().abbreviated(kLongestParameterText),
                                sampleArgument(argumentTypeOf(*input), index)});
  }
  return setup;
}

}  // namespace irpad
