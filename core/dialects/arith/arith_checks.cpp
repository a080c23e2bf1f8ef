#include "dialects/arith/arith_checks.h"

#include "builtin/elements.h"

namespace irpad::arith {
namespace {

bool isScalable(Type type) { return type.isa<VectorType>() && type.cast<VectorType>().isScalable(); }

/// A cast may not even turn a tensor's `?` into a size, or change its encoding.
bool differOnlyInElements(Type a, Type b) {
  if (!lineUp(a, b)) return false;
  return !a.isa<RankedTensorType>() || a.cast<ShapedType>().withElementType(elementTypeOrSelf(b)) == b;
}

unsigned elementWidth(const Value& value) { return scalarWidth(elementTypeOrSelf(value.type())); }

/// `rule` completes "needs a result … its operand".
Report reportWidths(OpVerifier& verifier, const Operation& op, std::string_view rule) {
  return verifier.error("cast-width"_code, op)
         << "needs a result " << rule << " its operand, but " << elementTypeOrSelf(op.operand(0).type()) << " has "
         << counted(elementWidth(op.operand(0)), "bit") << " and " << elementTypeOrSelf(op.result(0).type()) << " has "
         << elementWidth(op.result(0));
}

/// Offers the op that goes the other way, where there is just one and nothing else would have to change.
void suggestOpposite(Report report, const Operation& op, std::string_view opposite) {
  const bool hasFlags = op.attribute("roundingmode") || op.operands().size() > 1;
  if (hasFlags || sourceOf(op).isGeneric || elementWidth(op.operand(0)) == elementWidth(op.result(0))) return;
  report.suggest(opposite);
}

bool holdsFloats(const Value& value) { return elementTypeOrSelf(value.type()).isa<FloatType>(); }

}  // namespace

bool lineUp(Type a, Type b) {
  if (!a.isa<ShapedType>() && !b.isa<ShapedType>()) return true;
  return a.kindId() == b.kindId() && isScalable(a) == isScalable(b) && haveCompatibleShapes(a, b);
}

Type boolsShapedLike(Type type) {
  const Type i1 = IntegerType::get(type.context(), 1);
  return type.isa<VectorType, TensorType>() ? type.cast<ShapedType>().withElementType(i1) : i1;
}

void verifyConstant(OpVerifier& verifier, const Operation& op) {
  const Attribute value = op.attribute("value");
  const Type type = op.result(0).type();
  if (const auto integer = type.dyn_cast<IntegerType>(); integer && !integer.isSignless()) {
    verifier.error("arith-constant"_code, op, "value")
        << "makes only signless integers, such as " << IntegerType::get(op.context(), integer.width()) << ", but found "
        << type;
  }
  const auto dense = value.dyn_cast<DenseElementsAttr>();
  if (isScalable(type) && !(dense && dense.isSplat())) {
    verifier.error("arith-constant"_code, op, "value")
        << "needs one value for all the elements of " << type << ", whose length is known only at run time";
  }
}

void verifySelect(OpVerifier& verifier, const Operation& op) {
  const OpOperand& condition = op.operands()[0];
  const Type elementwise = boolsShapedLike(op.result(0).type());
  if (isSignlessInteger(condition.type(), 1) || condition.type() == elementwise) return;
  const Report report = verifier.error("elementwise-shape"_code, op, rangeOf(condition))
                        << "has a condition of type " << condition.type() << ", but for a result of type "
                        << op.result(0).type() << " it must be 'i1'";
  if (elementwise.isa<ShapedType>()) report << " or " << elementwise;
}

void verifyExtendedAddition(OpVerifier& verifier, const Operation& op) {
  const Type sum = op.result(0).type();
  if (lineUp(sum, op.result(1).type())) return;
  verifier.error("elementwise-shape"_code, op) << "has an overflow result of type " << op.result(1).type()
                                               << ", but a sum of type " << sum << " needs " << boolsShapedLike(sum);
}

void verifyCastShape(OpVerifier& verifier, const Operation& op) {
  const Type from = op.operand(0).type();
  const Type to = op.result(0).type();
  if (!differOnlyInElements(from, to)) {
    const Type element = elementTypeOrSelf(to);
    const Type fitting = from.isa<ShapedType>() ? from.cast<ShapedType>().withElementType(element) : element;
    verifier.error("elementwise-shape"_code, op)
        << "changes only the element type, so " << from << " becomes " << fitting << ", but found " << to;
  } else if (from.isa<UnrankedTensorType>()) {
    verifier.error("elementwise-shape"_code, op, rangeOf(op.operands()[0])) << "needs a rank, but found " << from;
  } else if (op.operands().size() > 1) {
    const OpOperand& scale = op.operands()[1];
    if (!scale.type().isa<ShapedType>() || lineUp(from, scale.type())) return;
    verifier.error("elementwise-shape"_code, op, rangeOf(scale))
        << "needs one scale, or one for each element of " << from << ", but found " << scale.type();
  }
}

void verifyWideningCast(OpVerifier& verifier, const Operation& op) {
  verifyCastShape(verifier, op);
  if (elementWidth(op.result(0)) > elementWidth(op.operand(0))) return;
  suggestOpposite(reportWidths(verifier, op, "wider than"), op,
                  holdsFloats(op.result(0)) ? "arith.truncf" : "arith.trunci");
}

void verifyNarrowingCast(OpVerifier& verifier, const Operation& op) {
  verifyCastShape(verifier, op);
  if (elementWidth(op.result(0)) < elementWidth(op.operand(0))) return;
  suggestOpposite(reportWidths(verifier, op, "narrower than"), op, holdsFloats(op.result(0)) ? "arith.extf" : "");
}

void verifyBitcast(OpVerifier& verifier, const Operation& op) {
  verifyCastShape(verifier, op);
  if (elementWidth(op.result(0)) != elementWidth(op.operand(0))) reportWidths(verifier, op, "as wide as");
}

void verifyIndexCast(OpVerifier& verifier, const Operation& op) {
  verifyCastShape(verifier, op);
  const Type from = elementTypeOrSelf(op.operand(0).type());
  const Type to = elementTypeOrSelf(op.result(0).type());
  if (from.isa<IndexType>() != to.isa<IndexType>()) return;
  verifier.error("index-cast"_code, op) << "needs 'index' on exactly one side, but found " << from << " and " << to;
}

}  // namespace irpad::arith
