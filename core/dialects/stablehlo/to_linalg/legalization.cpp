// An op's dimension rule is its indexing maps in other words: each factor is a loop. So what is left to say of an op is
// its body, and what its output starts from.

#include "dialects/stablehlo/to_linalg/legalization.h"

#include "builtin/integer_lists.h"
#include "dialects/linalg/building.h"
#include "dialects/linalg/element_builder.h"
#include "dialects/linalg/named_ops.h"
#include "dialects/stablehlo/to_linalg/scalars.h"
#include "ir/constants.h"
#include "ops/op_definition.h"
#include "ops/rewriting/effects.h"
#include "ops/shapes/op_rule.h"

namespace irpad::stablehlo {
namespace {

using linalg::NewGeneric;

Type elementOf(const Value& tensor) { return elementTypeOrSelf(tensor.type()); }

/// The loops of an op that reads its first `inputCount` operands: those of its results, and then those that it reduces.
/// The outputs are empty tensors. Nothing, after a note, if a size of one cannot be told.
std::optional<NewGeneric> loopsOfRule(Operation& op, size_t inputCount, Rewriter& rewriter) {
  Context& context = op.context();
  const FactSource facts(context);
  OpRule rule(facts);
  if (!rule.apply(op) || rule.fault()) return rewriter.leave(op) << "its shapes do not fit each other";

  NewGeneric generic{.inputs = valuesOf(op.operands().first(inputCount))};
  std::vector<Factor> factors;
  for (const bool isReduced : {false, true}) {
    for (const auto& [tensor, dimension, factor] : rule.links()) {
      const bool isLoop = isReduced ? rule.roleOf(factor) == FactorRole::Reduced : tensor == rule.operandCount();
      if (!isLoop || std::ranges::count(factors, factor) > 0) continue;
      factors.push_back(factor);
      generic.loops.push_back(isReduced ? LoopKind::Reduction : LoopKind::Parallel);
    }
  }
  const auto mapOf = [&](size_t tensor, size_t rank) {
    // A dimension that has no factor is stretched from a size of 1.
    std::vector indices(rank, AffineExpr::constant(context, 0));
    for (const DimensionRule::Link& link : rule.links()) {
      if (link.tensor != tensor) continue;
      indices[link.dimension] =
          AffineExpr::dimension(context, std::ranges::find(factors, link.factor) - factors.begin());
    }
    return AffineMapAttr::get(context, factors.size(), 0, indices);
  };
  for (size_t input = 0; input < inputCount; ++input) generic.maps.push_back(mapOf(input, rule.operand(input).rank()));

  const StructuredOp inputs{.maps = generic.maps, .loops = generic.loops};
  const auto bounds = inputs.bounds();
  for (size_t loop = 0; const int64_t size : indexedShape(op.result(0).type())) {
    if (!bounds[loop++] && size == kDynamic) return rewriter.leave(op) << "a size of its result is not known";
  }
  for (const Value& result : op.results()) {
    generic.maps.push_back(mapOf(rule.operandCount(), indexedShape(result.type()).size()));
    generic.outputs.push_back(&linalg::buildEmpty(rewriter, result.type(), [&](int64_t loop) -> Value& {
      return linalg::buildSize(rewriter, op.operand(bounds[loop]->operand), bounds[loop]->dimension);
    }));
  }
  return generic;
}

/// The element of a tensor that has no dimension.
Value& buildOnlyElement(const Builder& builder, Value& tensor) {
  const auto constant = constantValue(tensor).dyn_cast_or_null<DenseElementsAttr>();
  if (!constant) return builder.value("tensor.extract", {&tensor}, elementOf(tensor));
  return builder.value("arith.constant", {}, elementOf(tensor), {{kConstantValue, constant.valueAtFlat(0)}});
}

void fillWith(Value& scalar, Value*& output, const Builder& builder) {
  output = &linalg::buildNamed(builder, linalg::kFill, {&scalar}, *output).result(0);
}

// Patterns

bool legalizeConstant(Operation& op, Rewriter& rewriter) {
  return rewriter.replace(
      op, rewriter.value("arith.constant", {}, op.result(0).type(), {{kConstantValue, op.attribute(kConstantValue)}}));
}

bool legalizeElementwise(Operation& op, Rewriter& rewriter) {
  if (!hasScalarForm(op)) return false;
  const std::optional<NewGeneric> generic = loopsOfRule(op, op.operands().size(), rewriter);
  return generic &&
         rewriter.replace(op, linalg::buildGeneric(rewriter, *generic, [&](const Builder& body, Values elements) {
                            elements.pop_back();
                            return Values{&buildScalarOp(body, op, elements)};
                          }));
}

bool replaceWithCopy(Operation& op, const NewGeneric& generic, Rewriter& rewriter) {
  const auto copy = [](const Builder&, const Values& elements) { return Values{elements[0]}; };
  return rewriter.replace(op, linalg::buildGeneric(rewriter, generic, copy));
}

bool legalizeRearrangement(Operation& op, Rewriter& rewriter) {
  if (op.name() != "stablehlo.broadcast_in_dim" && op.name() != "stablehlo.broadcast" &&
      op.name() != "stablehlo.transpose")
    return false;
  if (op.name() == "stablehlo.broadcast_in_dim" && !op.operand(0).type().cast<ShapedType>().hasStaticShape()) {
    return rewriter.leave(op) << "a size of its operand is not known, and so neither is whether it stretches";
  }
  const std::optional<NewGeneric> generic = loopsOfRule(op, 1, rewriter);
  return generic && replaceWithCopy(op, *generic, rewriter);
}

bool legalizeReverse(Operation& op, Rewriter& rewriter) {
  Context& context = op.context();
  const auto type = op.operand(0).type().cast<ShapedType>();
  if (!type.hasStaticShape() || type.elementCount() == 0)
    return rewriter.leave(op) << "a size of it is 0 or is not known";
  std::optional<NewGeneric> generic = loopsOfRule(op, 1, rewriter);
  if (!generic) return false;
  std::vector indices(generic->maps[0].results().begin(), generic->maps[0].results().end());
  for (const int64_t dimension : integersIn(op.attribute("dimensions"))) {
    const AffineExpr backward =
        AffineExpr::combine(AffineKind::Mul, indices[dimension], AffineExpr::constant(context, -1));
    indices[dimension] =
        AffineExpr::combine(AffineKind::Add, backward, AffineExpr::constant(context, type.shape()[dimension] - 1));
  }
  generic->maps[0] = AffineMapAttr::get(context, indices.size(), 0, indices);
  return replaceWithCopy(op, *generic, rewriter);
}

bool legalizeIota(Operation& op, Rewriter& rewriter) {
  const std::optional<NewGeneric> generic = loopsOfRule(op, 0, rewriter);
  return generic &&
         rewriter.replace(
             op, linalg::buildGeneric(rewriter, *generic, [&](const Builder& body, const Values&) {
               const Type element = elementOf(op.result(0));
               Value& index = linalg::buildLoopIndex(body, op.attribute<IntegerAttr>("iota_dimension").toInt64());
               const Type integer = element.isa<FloatType>() ? IntegerType::get(op.context(), 64) : element;
               return Values{&buildConversion(body, body.value("arith.index_cast", {&index}, integer), element)};
             }));
}

/// The named op of linalg that has these very maps. Null if there is none.
const linalg::NamedOp* productNamed(Context& context, const NewGeneric& generic) {
  for (const std::string_view name :
       {"linalg.matmul", "linalg.batch_matmul", "linalg.matvec", "linalg.vecmat", "linalg.dot"}) {
    const linalg::NamedOp& row = linalg::namedOp(name);
    if (row.loops.size() == generic.loops.size() && linalg::usualMaps(context, row, {}) == generic.maps) return &row;
  }
  return nullptr;
}

/// Fills the output with zeros, and adds the products to it in the type of its elements.
Value& buildProduct(const Builder& builder, NewGeneric generic) {
  const Type type = elementOf(*generic.outputs[0]);
  fillWith(linalg::buildNumber(builder, type, 0), generic.outputs[0], builder);
  const auto widensPlainly = [&](const Value* input) {
    const Type own = elementOf(*input);
    return own == type || (own.isa<FloatType>() && type.isa<FloatType>() && scalarWidth(own) < scalarWidth(type));
  };
  const linalg::NamedOp* row = productNamed(builder.context(), generic);
  if (row && std::ranges::all_of(generic.inputs, widensPlainly)) {
    return linalg::buildNamed(builder, row->name, generic.inputs, *generic.outputs[0]).result(0);
  }
  const auto multiplyAndAdd = [&](const Builder& body, const Values& elements) {
    linalg::ElementBuilder arithmetic(body);
    const Values factors{&buildConversion(body, *elements[0], type), &buildConversion(body, *elements[1], type)};
    return Values{&arithmetic.apply(linalg::Function::Add,
                                    {elements[2], &arithmetic.apply(linalg::Function::Multiply, factors)})};
  };
  return linalg::buildGeneric(builder, generic, multiplyAndAdd).result(0);
}

bool legalizeProduct(Operation& op, Rewriter& rewriter) {
  if (op.name() != "stablehlo.dot_general" && op.name() != "stablehlo.dot") return false;
  std::optional<NewGeneric> generic = loopsOfRule(op, 2, rewriter);
  if (!generic) return false;
  const Type type = elementOf(op.result(0));
  const bool isDouble = std::max(scalarWidth(type), scalarWidth(elementOf(op.operand(0)))) > 32;
  const Type sums = type.isa<FloatType>() ? FloatType::named(op.context(), isDouble ? "f64" : "f32") : type;
  if (sums == type) return rewriter.replace(op, buildProduct(rewriter, *generic));

  // Narrow floats are summed in wider ones, and rounded once at the end.
  Value& output = *generic->outputs[0];
  const auto shaped = output.type().cast<ShapedType>();
  generic->outputs[0] = &linalg::buildEmptyLike(rewriter, shaped.withElementType(sums), output);
  const AffineMapAttr identity = linalg::identityMap(op.context(), shaped.rank());
  const NewGeneric rounding{
      {&buildProduct(rewriter, *generic)}, {&output}, {identity, identity}, linalg::loopsWriting(identity)};
  const auto round = [&](const Builder& body, const Values& elements) {
    return Values{&buildConversion(body, *elements[0], type)};
  };
  return rewriter.replace(op, linalg::buildGeneric(rewriter, rounding, round));
}

/// The ops of a reduction's body, which work on tensors with no dimension, on the scalars `arguments`.
Values buildScalarBody(const Builder& builder, const Block& body, const Values& arguments) {
  HashMap<const Value*, Value*> scalars;
  for (const BlockArgument* argument : body.arguments()) scalars[argument] = arguments[argument->index()];
  Values operands;
  for (const Operation& op : body.operations()) {
    operands.clear();
    for (const OpOperand& operand : op.operands()) {
      Value*& scalar = scalars[&operand.get()];
      if (!scalar) scalar = &buildOnlyElement(builder, operand.get());
      operands.push_back(scalar);
    }
    if (hasScalarForm(op)) scalars[&op.result(0)] = &buildScalarOp(builder.onBehalfOf(op), op, operands);
  }
  return operands;
}

bool legalizeReduce(Operation& op, Rewriter& rewriter) {
  const Block& body = *op.region(0).front();
  for (const Operation& inner : body.operations()) {
    if (&inner == body.back()) break;
    const bool isNumber = inner.hasTrait(Trait::Constant) && inner.attribute<DenseElementsAttr>(kConstantValue);
    const Type type = isNumber || hasScalarForm(inner) ? inner.result(0).type() : Type();
    if (!type.isa<RankedTensorType>() || !indexedShape(type).empty() || !isPlainNumber(elementTypeOrSelf(type))) {
      return rewriter.leave(op) << "its body has a " << inQuotes(inner.name()) << " that is no op on plain scalars";
    }
  }
  const size_t count = op.results().size();
  std::optional<NewGeneric> generic = loopsOfRule(op, count, rewriter);
  if (!generic) return false;
  for (size_t i = 0; i < count; ++i) {
    Value& start = buildOnlyElement(rewriter, op.operand(count + i));
    fillWith(buildConversion(rewriter, start, elementOf(op.result(i))), generic->outputs[i], rewriter);
  }
  const Values starts = valuesOf(op.operands().subspan(count));
  rewriter.replace(op, linalg::buildGeneric(rewriter, *generic, [&](const Builder& inside, const Values& elements) {
                     // StableHLO's body takes the results so far first, and may work in a wider type than the inputs
                     // have.
                     Values arguments(elements.begin() + static_cast<ptrdiff_t>(count), elements.end());
                     for (size_t i = 0; i < count; ++i)
                       arguments.push_back(&buildConversion(inside, *elements[i], arguments[i]->type()));
                     return buildScalarBody(inside, body, arguments);
                   }));
  for (const Value* start : starts) {
    if (start->isUnused() && constantValue(*start) && !rewriter.isErased(*start->definingOp()))
      rewriter.erase(*start->definingOp());
  }
  return true;
}

constexpr RewritePattern kLegalizations[] = {
    {"constant-to-arith", "Writes the same constant with the op of arith.", "stablehlo.constant", legalizeConstant},
    {"elementwise-to-linalg", "Turns an elementwise op into parallel loops around ops on scalars.", "",
     legalizeElementwise},
    {"rearrangement-to-linalg", "Turns a broadcast or a transpose into a copy whose indexing map does the work.", "",
     legalizeRearrangement},
    {"reverse-to-linalg", "Turns a reversal into a copy whose indexing map counts down.", "stablehlo.reverse",
     legalizeReverse},
    {"iota-to-linalg", "Gives each element the index of one loop.", "stablehlo.iota", legalizeIota},
    {"product-to-linalg", "Fills the result with zeros, and adds the products to it.", "", legalizeProduct},
    {"reduce-to-linalg", "Fills the result with the initial value, and combines each element with it.",
     "stablehlo.reduce", legalizeReduce},
    {"reshape-to-tensor", "Merges and splits dimensions with the ops of the tensor dialect.", "stablehlo.reshape",
     legalizeReshape},
    {"slice-to-tensor", "Takes the same box with the op of the tensor dialect.", "stablehlo.slice", legalizeSlice},
    {"concatenate-to-tensor", "Joins the tensors with the op of the tensor dialect.", "stablehlo.concatenate",
     legalizeConcatenation},
};

/// The first type among the op's operands and results that arith and linalg have no use for. Null if there is none.
Type unfitTypeOf(const Operation& op) {
  std::vector<Type> types = typesOf(op.operands());
  for (const Value& result : op.results()) types.push_back(result.type());
  const auto unfit = std::ranges::find_if(types, [](Type type) {
    const auto tensor = type.dyn_cast<RankedTensorType>();
    return !tensor || tensor.encoding() || !isPlainNumber(tensor.elementType());
  });
  return unfit == types.end() ? Type() : *unfit;
}

void legalizeInside(const Operation& parent, Patterns patterns, Rewriter& rewriter) {
  std::vector<Operation*> children;
  forEachChildOp(parent, [&](Operation& op) { children.push_back(&op); });
  for (Operation* op : children) {
    if (rewriter.isErased(*op)) continue;
    const bool isOwn = op->operationName().dialectName() == "stablehlo";
    if (isOwn && !op->hasTrait(Trait::Terminator)) {
      const Type unfit = unfitTypeOf(*op);
      // A pattern that knows a better reason has the last word.
      rewriter.leave(*op) << (unfit ? concat("the pass takes only tensors of floats and signless integers, and not ",
                                             unfit)
                                    : "the pass has no pattern for it");
      if (!unfit && applyFirst(*op, patterns, rewriter)) continue;
    }
    // The body of a sort or the like is for single elements, and stays with its op.
    if (!isOwn || (op->definition() && op->definition()->controlFlow)) legalizeInside(*op, patterns, rewriter);
  }
}

}  // namespace

constinit const Pass kLegalizeToLinalgPass{
    "stablehlo-legalize-to-linalg",
    "Turns StableHLO's elementwise ops, rearrangements, products and reductions into linalg on tensors.",
    {},
    [](Operation& root, const PassRun& run) {
      std::vector<const RewritePattern*> patterns;
      for (const RewritePattern& pattern : kLegalizations) patterns.push_back(&pattern);
      legalizeInside(root, patterns, run.rewriter);
    }};

}  // namespace irpad::stablehlo
