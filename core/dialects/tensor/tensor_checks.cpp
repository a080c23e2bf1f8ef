#include "dialects/tensor/tensor_checks.h"

#include "builtin/strides.h"
#include "dialects/shaped/checks.h"
#include "ir/dense_array.h"
#include "ops/shapes/op_rule.h"
#include "ops/value_list.h"
#include "semantics/numbered_families.h"

namespace irpad::tensor {
namespace {

using namespace shaped;

/// The body takes an index for each dimension of the result, and yields an element.
void verifyElementBody(OpVerifier& verifier, const Operation& op) {
  const ShapedType result = shapedTypeOf(op.result(0));
  const Block& body = *op.region(0).front();
  const std::vector<Type> indices(result.shape().size(), IndexType::get(op.context()));
  if (!verifySameTypes(verifier, "entry-arguments"_code, op, {body.arguments(), "argument", "its body", labelOf(body)},
                       {std::span(indices), "dimension", "its result"})) {
    return;
  }
  const Operation& yield = *body.back();
  if (!yield.isWellFormed() || yield.operand(0).type() == result.elementType()) return;
  verifier.error("yield-mismatch"_code, op, rangeOf(yield.operands()[0]))
      << "needs its body to yield an element of " << result << ", but that yields " << yield.operand(0).type();
}

}  // namespace

void verifyBitcast(OpVerifier& verifier, const Operation& op) {
  const Type from = op.operand(0).type();
  const Type to = op.result(0).type();
  if (scalarWidth(elementTypeOrSelf(from)) != scalarWidth(elementTypeOrSelf(to))) {
    verifier.error("impossible-cast"_code, op) << "keeps the bits of each element, but " << elementTypeOrSelf(from)
                                               << " and " << elementTypeOrSelf(to) << " differ in width";
  } else {
    verifyCompatibleShapes(verifier, "impossible-cast"_code, op, from, to);
  }
}

void verifyCast(OpVerifier& verifier, const Operation& op) {
  if (!verifySameElements(verifier, op, op.operand(0).type(), op.result(0).type())) return;
  verifyCompatibleShapes(verifier, "impossible-cast"_code, op, op.operand(0).type(), op.result(0).type());
}

void verifyConcat(OpVerifier& verifier, const Operation& op) {
  if (op.operands().empty()) verifier.error("operand-count"_code, op) << "needs at least 1 operand, but has 0";
  if (const int64_t dimension = op.attribute<IntegerAttr>("dim").toInt64(); dimension < 0) {
    verifier.error("shape-argument"_code, op, "dim")
        << "joins along dimension " << dimension << ", but those count from 0";
  }
  for (const OpOperand& input : op.operands()) {
    if (!verifySameElements(verifier, op, input.type(), op.result(0).type())) return;
  }
}

void verifyFromElements(OpVerifier& verifier, const Operation& op) {
  const ShapedType type = shapedTypeOf(op.result(0));
  const int64_t count = type.elementCount().value_or(INT64_MAX);
  if (count == std::ssize(op.operands())) return;
  verifier.error("operand-count"_code, op) << "needs a value for each element of " << type << ", which has " << count
                                           << ", but is given " << op.operands().size();
}

void verifyGenerate(OpVerifier& verifier, const Operation& op) {
  if (verifyDynamicSizes(verifier, op, op.operands())) verifyElementBody(verifier, op);
}

void verifyPad(OpVerifier& verifier, const Operation& op) {
  const ShapedType source = shapedTypeOf(op.operand(0));
  const ShapedType result = shapedTypeOf(op.result(0));
  std::vector<int64_t> sizes;
  for (const int64_t size : source.shape()) sizes.push_back(Strides::ofSize(size));
  for (size_t group = 1; const std::string_view key : {kLow, kHigh}) {
    const std::vector<int64_t> amounts = op.attribute<DenseArrayAttr>(key).integers();
    if (amounts.size() != sizes.size()) {
      verifier.error("shape-argument"_code, op, key)
          << "needs an amount for each dimension of " << source << ", which has " << sizes.size() << ", but has "
          << amounts.size();
      return;
    }
    if (!verifyIndexList(verifier, "shape-argument"_code, op, key, group++)) return;
    for (size_t i = 0; i < sizes.size(); ++i) sizes[i] = Strides::sum(sizes[i], amounts[i]);
  }
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (sizes[i] == Strides::kUnknown) {
      sizes[i] = i < result.shape().size() ? result.shape()[i] : kDynamic;
    } else if (sizes[i] < 0) {
      verifier.error("shape-argument"_code, op)
          << "cuts more off dimension " << i << " of " << source << " than there is";
      return;
    }
  }
  if (!std::ranges::equal(sizes, result.shape())) {
    reportResultType(verifier, op, withShape(result, sizes))
        << ": each size is that of its source plus 'low' and 'high'";
    return;
  }
  verifyElementBody(verifier, op);
  if (source.elementType() == result.elementType() || verifier.hasReported(op, Severity::Error)) return;
  verifier.warning("type-mismatch"_code, op)
      << "cannot change the element type, but goes from " << source.elementType() << " to " << result.elementType();
}

void concatRule(OpRule& rule) {
  if (const auto dimension = rule.argument("dim")) families::concatenate(rule, *dimension);
}

void padRule(OpRule& rule) {
  const auto low = rule.argument(kLow);
  const auto high = rule.argument(kHigh);
  if (low && high) families::padAround(rule, *low, *high, {std::vector<int64_t>(low->values.size())});
}

}  // namespace irpad::tensor
