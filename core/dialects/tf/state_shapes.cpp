// Constants, inputs and variables, and the ops that only pass a value on.

#include "dialects/tf/shapes.h"
#include "dialects/tf_type/attributes.h"
#include "dialects/tf_type/types.h"

namespace irpad::tf {
namespace {

void giveShape(OpRule& rule, PartialShape shape) {
  if (shape.hasRank()) rule.giveRank();
  for (const int64_t size : shape.sizes()) rule.giveNew(size);
}

PartialShape statedShape(const OpRule& rule) {
  const auto shape = rule.attribute("shape").dyn_cast_or_null<tf_type::ShapeAttr>();
  return shape && shape.hasRank() ? PartialShape(shape.shape()) : PartialShape();
}

/// The verifier is content if the value's shape and the result's broadcast.
void isConstant(OpRule& rule) {
  const Attribute value = rule.attribute("value");
  const auto type = value ? value.type().dyn_cast_or_null<RankedTensorType>() : RankedTensorType();
  if (!type || rule.resultCount() != 1) return;
  giveShape(rule, type.shape());
  const auto written = rule.originOf(rule.operandCount()).value->type().dyn_cast<TensorType>();
  if (written && !tf_type::haveBroadcastableShapes(type, written)) rule.tolerate(ShapeFaults::None);
}

/// Operand `index` must have that shape, which `source` has or states.
void needShape(OpRule& rule, size_t index, PartialShape shape, RulePlace source) {
  if (couldBeSame(rule.operand(index), shape)) return;
  rule.fail(ShapeFaults::Clash, {index}, source) << "needs the shape " << shape << ", by " << rule.nameOf(source)
                                                 << ", but " << rule.nameOf({index}) << " has " << rule.operand(index);
}

void ensuresShape(OpRule& rule) {
  const PartialShape shape = statedShape(rule);
  needShape(rule, 0, shape, {.attribute = "shape"});
  if (!shape.hasRank()) return likeFirst(rule);
  if (!rule.needRank(0, shape.rank())) return;
  rule.giveRank();
  for (int64_t i = 0; i < shape.rank(); ++i)
    rule.give(rule.factorOf(0, i), std::max(shape.sizes()[i], rule.size(0, i)), 0);
}

void makesVariable(OpRule& rule) {
  rule.giveRank();
  rule.giveHeld(statedShape(rule));
}

void gathersFromVariable(OpRule& rule) {
  const PartialShape held = rule.heldBy(0);
  if (held.rank() == 0 || !rule.operand(1).hasRank() || rule.flag("batch_dims")) return;
  giveDimensions(rule, 1, 0, rule.operand(1).rank());
  giveShape(rule, held.sizes().subspan(1));
}

void passesOn(OpRule& rule) {
  for (size_t result = 0; result < rule.resultCount(); ++result) rule.forward(0, result);
}

void passesEachOn(OpRule& rule) {
  for (size_t i = 0; i < rule.resultCount(); ++i) rule.forward(i, i);
}

/// Any one of the operands is passed on, so only what they have in common is known.
void merges(OpRule& rule) {
  rule.giveRank(1);
  const PartialShape first = rule.operand(0);
  std::vector<int64_t> sizes(first.sizes().begin(), first.sizes().end());
  for (size_t i = 0; i < rule.operandCount(); ++i) {
    if (!rule.operand(i).hasRank() || rule.operand(i).rank() != first.rank()) return;
    for (int64_t dimension = 0; dimension < first.rank(); ++dimension) {
      if (sizes[dimension] != rule.size(i, dimension)) sizes[dimension] = kDynamic;
    }
  }
  if (first.hasRank()) giveShape(rule, Shape(sizes));
}

constexpr ShapeRow kStateShapes[] = {
    {"Const HostConst", "", isConstant},
    {"Placeholder PlaceholderV2 PlaceholderWithDefault VariableV2", "",
     [](OpRule& rule) { giveShape(rule, statedShape(rule)); }},
    {"EnsureShape", "", ensuresShape},
    {"VarHandleOp", "", makesVariable},
    {"ReadVariableOp", "", [](OpRule& rule) { giveShape(rule, rule.heldBy(0)); }},
    {"AssignAddVariableOp AssignSubVariableOp", "", [](OpRule& rule) { needShape(rule, 1, rule.heldBy(0), {0}); }},
    // Unless it is told to validate, an assignment may change a variable's shape.
    {"AssignVariableOp", "",
     [](OpRule& rule) { needShape(rule, 1, rule.flag("validate_shape") ? rule.heldBy(0) : PartialShape(), {0}); }},
    {"ResourceGather", "", gathersFromVariable},
    {"Assign", "", [](OpRule& rule) { families::elementwise(rule, {1, 2}); }},
    {"AssignAdd AssignSub", "", sameShapes},
    unverified("TensorListLength VarIsInitializedOp", "*->"),
    {"EmptyTensorList TensorListReserve", "~,"},
    {"TensorListStack", "*,~"},
    {"ToBool", "*->"},
    {"Assert NoOp", "*"},

    {"Identity PreventGradient Snapshot StopGradient", "", passesOn, ShapeFaults::None},
    {"DebugIdentityV2 DeepCopy Enter Exit GuaranteeConst LoopCond NextIteration Print RefEnter RefExit RefIdentity "
     "RefSwitch Switch XlaSharding _EagerConst _SwitchN",
     "", passesOn},
    {"IdentityN XlaOptimizationBarrier", "", passesEachOn},
    {"Merge RefMerge", "", merges},
    {"CollectiveReduce CrossReplicaSum NcclAllReduce", "", likeFirst, ShapeFaults::None},
    {"CollectivePermute CollectiveReduceV2 XlaAllReduce", "", likeFirst},
    {"MergeSummary", "", sameShapes, ShapeFaults::None},
    {"TPUReplicatedInput TPUReplicatedOutput", "", sameShapes},
};

}  // namespace

std::span<const ShapeRow> stateShapes() { return kStateShapes; }

}  // namespace irpad::tf
