#include "ops/interfaces/variable.h"

#include "builtin/types.h"
#include "ops/interfaces/control_flow.h"
#include "ops/op_definition.h"
#include "ops/symbols.h"
#include "support/hash_map.h"

namespace irpad {
namespace {

/// Null unless the op reads or assigns a whole variable.
Type accessedTypeOf(const Operation& op) {
  const OpDefinition& definition = *op.definition();
  if (op.results().size() == 1 && definition.results.size() == 1 && definition.results[0].name == "value") {
    return op.result(0).type();
  }
  const bool assigns =
      op.operands().size() == 2 && definition.operands.size() == 2 && definition.operands[1].name == "value";
  return assigns ? op.operand(1).type() : Type();
}

/// The values that a use hands its variable on to: the arguments of bodies, or the result of an identity.
void forEachAlias(const OpOperand& use, SymbolTables& symbols, FunctionRef<void(const Value&)> visit) {
  const Operation& user = use.owner();
  const std::optional<ControlFlow> flow = controlFlowOf(user);
  if (!flow && user.operands().size() == user.results().size()) visit(user.result(use.index()));
  if (!flow || flow->arguments.empty()) return;
  const size_t place = use.index() - flow->arguments.front().index();
  for (const Body body : flow->bodies) {
    const Region* region = regionOf(body, user, symbols);
    if (!region || region->empty()) continue;
    if (const auto arguments = dataArgumentsOf(*region); place < arguments.size()) visit(*arguments[place]);
  }
}

}  // namespace

TensorType contentsTypeOf(const Value& handle) {
  TensorType best;
  const auto consider = [&](Handle candidate) {
    const auto detail = [](TensorType type) { return type.hasStaticShape() ? 2 : type.hasRank() ? 1 : 0; };
    const auto type = candidate.dyn_cast_or_null<TensorType>();
    if (type && (!best || detail(type) > detail(best))) best = type;
  };
  SymbolTables symbols;
  HashSet<const Value*> seen;
  std::vector<const Value*> pending{&handle};
  while (!pending.empty()) {
    const Value& alias = *pending.back();
    pending.pop_back();
    elementTypeOrSelf(alias.type()).walk(consider);
    if (best && best.hasStaticShape()) break;
    for (const OpOperand& use : alias.uses()) {
      if (!use.owner().isWellFormed()) continue;
      consider(accessedTypeOf(use.owner()));
      forEachAlias(use, symbols, [&](const Value& next) {
        if (isVariable(next) && seen.insert(&next).second) pending.push_back(&next);
      });
    }
  }
  Context& context = handle.type().context();
  return best ? best : UnrankedTensorType::get(context, FloatType::get(context, FloatFormat::named("f32")));
}

}  // namespace irpad
