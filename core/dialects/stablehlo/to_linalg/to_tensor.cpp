// The ops that compute nothing need no loops: the tensor dialect has them all but by name.

#include "builtin/integer_lists.h"
#include "builtin/shaped_types.h"
#include "dialects/stablehlo/to_linalg/legalization.h"
#include "ir/dense_array.h"

namespace irpad::stablehlo {
namespace {

/// For each dimension of `coarse`, the neighbouring ones of `fine` that it is made of. Null if there are none such.
ArrayAttr groupsMaking(Context& context, Shape coarse, Shape fine) {
  std::vector<Attribute> groups;
  size_t next = 0;
  for (size_t dimension = 0; dimension < coarse.size(); ++dimension) {
    std::vector<Attribute> group;
    int64_t size = 1;
    const bool takesRest = dimension + 1 == coarse.size();
    for (; next < fine.size() && (group.empty() || size < coarse[dimension] || takesRest); ++next) {
      size *= fine[next];
      group.push_back(IntegerAttr::get(context, IntegerType::get(context, 64), static_cast<int64_t>(next)));
    }
    if (group.empty() || size != coarse[dimension]) return {};
    groups.push_back(ArrayAttr::get(context, group));
  }
  return ArrayAttr::get(context, groups);
}

/// Null unless one op can do it, by only merging dimensions or only splitting them.
Value* buildRegrouping(const Builder& builder, Value& source, ShapedType type) {
  Context& context = builder.context();
  const Shape from = source.type().cast<ShapedType>().shape();
  if (source.type() == type) return &source;
  const bool merges = from.size() > type.shape().size();
  const ArrayAttr groups =
      merges ? groupsMaking(context, type.shape(), from) : groupsMaking(context, from, type.shape());
  if (!groups) return nullptr;
  if (merges) return &builder.value("tensor.collapse_shape", {&source}, type, {{"reassociation", groups}});
  return &builder.value(
      "tensor.expand_shape", {&source}, type,
      {{"reassociation", groups}, {"static_output_shape", DenseArrayAttr::ofIntegers(context, 64, type.shape())}});
}

}  // namespace

bool legalizeReshape(Operation& op, Rewriter& rewriter) {
  const auto type = op.result(0).type().cast<ShapedType>();
  const std::optional<int64_t> count = op.operand(0).type().cast<ShapedType>().elementCount();
  if (!count || !type.hasStaticShape()) return rewriter.leave(op) << "a size of it is not known";
  if (*count == 0) return rewriter.replace(op, rewriter.value("tensor.empty", {}, type));
  if (Value* regrouped = buildRegrouping(rewriter, op.operand(0), type)) return rewriter.replace(op, *regrouped);
  Value* flat =
      buildRegrouping(rewriter, op.operand(0), RankedTensorType::get(op.context(), {&*count, 1}, type.elementType()));
  return rewriter.replace(op, *buildRegrouping(rewriter, *flat, type));
}

bool legalizeSlice(Operation& op, Rewriter& rewriter) {
  const auto type = op.result(0).type().cast<ShapedType>();
  if (!type.hasStaticShape()) return rewriter.leave(op) << "a size of it is not known";
  if (type.elementCount() == 0) return rewriter.replace(op, rewriter.value("tensor.empty", {}, type));
  const auto listOf = [&](Shape numbers) { return DenseArrayAttr::ofIntegers(op.context(), 64, numbers); };
  return rewriter.replace(
      op, rewriter.create({.name = "tensor.extract_slice",
                           .operandGroups = {{&op.operand(0)}, {}, {}, {}},
                           .results = {type},
                           .attributes = {{"static_offsets", listOf(integersIn(op.attribute("start_indices")))},
                                          {"static_sizes", listOf(type.shape())},
                                          {"static_strides", listOf(integersIn(op.attribute("strides")))}}}));
}

bool legalizeConcatenation(Operation& op, Rewriter& rewriter) {
  return rewriter.replace(op, rewriter.value("tensor.concat", valuesOf(op.operands()), op.result(0).type(),
                                             {{"dim", op.attribute("dimension")}}));
}

}  // namespace irpad::stablehlo
