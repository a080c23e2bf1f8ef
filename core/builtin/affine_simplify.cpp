// The rewrites that MLIR applies as it builds an affine expression. They are local, and give no normal form: `d0 + d1 -
// d0` stays as it is. Since they decide how a map prints, we apply just these, and in this order.

#include <numeric>

#include "builtin/affine.h"

namespace irpad {
namespace {

using enum AffineKind;

AffineExpr operator+(AffineExpr lhs, AffineExpr rhs) { return AffineExpr::combine(Add, lhs, rhs); }
AffineExpr operator*(AffineExpr lhs, AffineExpr rhs) { return AffineExpr::combine(Mul, lhs, rhs); }
AffineExpr operator%(AffineExpr lhs, AffineExpr rhs) { return AffineExpr::combine(Mod, lhs, rhs); }

/// Coefficients wrap around, though two plain constants whose result would overflow are left apart.
AffineExpr wrapping(AffineExpr like, uint64_t value) {
  return AffineExpr::constant(like.context(), static_cast<int64_t>(value));
}
uint64_t bitsOf(AffineExpr constant) { return static_cast<uint64_t>(constant.value()); }
uint64_t absolute(int64_t value) { return value < 0 ? -static_cast<uint64_t>(value) : static_cast<uint64_t>(value); }

bool isConstant(AffineExpr expr) { return expr.kind() == Constant; }
/// True for `e + c`, `e * c` and the like, with `c` a constant.
bool endsInConstant(AffineExpr expr, AffineKind kind) { return expr.kind() == kind && isConstant(expr.rhs()); }
bool divides(int64_t divisor, int64_t value) { return divisor != 0 && absolute(value) % absolute(divisor) == 0; }

bool isMultiple(AffineExpr expr, AffineExpr constant) { return divides(constant.value(), expr.knownDivisor()); }

// Each `simplify…` gives null if no rule applies.
AffineExpr simplifySum(AffineExpr lhs, AffineExpr rhs);

/// e * a + e * b = e * (a + b)
AffineExpr simplifyLikeTerms(AffineExpr lhs, AffineExpr rhs) {
  const auto base = [](AffineExpr term) { return endsInConstant(term, Mul) ? term.lhs() : term; };
  const auto coefficient = [](AffineExpr term) { return endsInConstant(term, Mul) ? bitsOf(term.rhs()) : 1; };
  return base(lhs) == base(rhs) ? base(lhs) * wrapping(lhs, coefficient(lhs) + coefficient(rhs)) : AffineExpr();
}

/// e - (e floordiv q) * q = e mod q
AffineExpr simplifyRemainder(AffineExpr lhs, AffineExpr rhs) {
  if (!rhs.isBinary()) return {};
  const AffineExpr inner = rhs.lhs();
  if (rhs.rhs().asConstant() == -1 && inner.kind() == Mul) {
    const AffineExpr quotient = inner.lhs();
    const bool matches = quotient.kind() == FloorDiv && quotient.lhs() == lhs && quotient.rhs() == inner.rhs();
    return matches ? lhs % inner.rhs() : AffineExpr();
  }
  if (rhs.kind() != Mul || inner.kind() != FloorDiv) return {};
  const int64_t divisor = inner.rhs().asConstant().value_or(0);
  if (divisor > 0 && inner.lhs() == lhs && rhs.rhs().asConstant() == -divisor) return lhs % inner.rhs();
  // The dividend may be the last term of a longer sum.
  const AffineExpr tail = lhs.kind() == Add ? simplifySum(lhs.rhs(), rhs) : AffineExpr();
  return tail ? lhs.lhs() + tail : AffineExpr();
}

AffineExpr simplifyConstants(AffineKind kind, AffineExpr lhs, AffineExpr rhs) {
  const std::optional<int64_t> result = apply(kind, lhs.value(), rhs.value());
  return result ? AffineExpr::constant(lhs.context(), *result) : AffineExpr();
}

AffineExpr simplifySum(AffineExpr lhs, AffineExpr rhs) {
  if (isConstant(lhs) && isConstant(rhs)) return simplifyConstants(Add, lhs, rhs);
  // Dimensions come first, then symbols, then the constant.
  if (isConstant(lhs) || (!rhs.isSymbolic() && lhs.isSymbolic())) return rhs + lhs;
  if (rhs.asConstant() == 0) return lhs;
  if (endsInConstant(lhs, Add) && isConstant(rhs)) return lhs.lhs() + wrapping(lhs, bitsOf(lhs.rhs()) + bitsOf(rhs));
  if (const AffineExpr gathered = simplifyLikeTerms(lhs, rhs)) return gathered;
  if (endsInConstant(lhs, Add)) return lhs.lhs() + rhs + lhs.rhs();
  return simplifyRemainder(lhs, rhs);
}

AffineExpr simplifyProduct(AffineExpr lhs, AffineExpr rhs) {
  if (isConstant(lhs) && isConstant(rhs)) return simplifyConstants(Mul, lhs, rhs);
  if (isConstant(lhs) || !rhs.isSymbolic()) return rhs * lhs;
  if (rhs.asConstant() == 1) return lhs;
  if (rhs.asConstant() == 0) return rhs;
  if (!endsInConstant(lhs, Mul)) return {};
  return isConstant(rhs) ? lhs.lhs() * wrapping(lhs, bitsOf(lhs.rhs()) * bitsOf(rhs)) : lhs.lhs() * rhs * lhs.rhs();
}

AffineExpr simplifyQuotient(AffineKind kind, AffineExpr lhs, AffineExpr rhs) {
  if (rhs.asConstant().value_or(0) == 0) return {};
  if (isConstant(lhs)) return simplifyConstants(kind, lhs, rhs);
  if (rhs.value() == 1) return lhs;
  if (endsInConstant(lhs, Mul) && divides(rhs.value(), lhs.rhs().value())) {
    const AffineExpr coefficient = simplifyConstants(kind, lhs.rhs(), rhs);
    return coefficient ? lhs.lhs() * coefficient : AffineExpr();
  }
  if (kind == FloorDiv && lhs.kind() == Add && (isMultiple(lhs.lhs(), rhs) || isMultiple(lhs.rhs(), rhs))) {
    return AffineExpr::combine(kind, lhs.lhs(), rhs) + AffineExpr::combine(kind, lhs.rhs(), rhs);
  }
  return {};
}

AffineExpr simplifyModulo(AffineExpr lhs, AffineExpr rhs) {
  if (rhs.asConstant().value_or(0) < 1) return {};
  if (isConstant(lhs)) return simplifyConstants(Mod, lhs, rhs);
  if (isMultiple(lhs, rhs)) return AffineExpr::constant(lhs.context(), 0);
  if (lhs.kind() == Add && isMultiple(lhs.lhs(), rhs)) return lhs.rhs() % rhs;
  if (lhs.kind() == Add && isMultiple(lhs.rhs(), rhs)) return lhs.lhs() % rhs;
  if (endsInConstant(lhs, Mod) && lhs.rhs().value() > 0 && isMultiple(lhs.rhs(), rhs)) return lhs.lhs() % rhs;
  return {};
}

AffineExpr simplify(AffineKind kind, AffineExpr lhs, AffineExpr rhs) {
  if (kind == Add) return simplifySum(lhs, rhs);
  if (kind == Mul) return simplifyProduct(lhs, rhs);
  return kind == Mod ? simplifyModulo(lhs, rhs) : simplifyQuotient(kind, lhs, rhs);
}

}  // namespace

int64_t AffineExpr::knownDivisor() const {
  if (isBinary()) return value();
  return kind() == Constant ? static_cast<int64_t>(absolute(value())) : 1;
}

void AffineExpr::canonicalize(Arena& /*scratch*/, AffineKind& kind, int64_t& value, AffineHandle& lhs,
                              AffineHandle& rhs) {
  if (kind >= Constant) return;
  const int64_t left = lhs.cast<AffineExpr>().knownDivisor();
  if (kind == FloorDiv || kind == CeilDiv) {
    const int64_t divisor = rhs.cast<AffineExpr>().asConstant().value_or(0);
    value = divides(divisor, left) ? static_cast<int64_t>(absolute(left) / absolute(divisor)) : 1;
    return;
  }
  const auto a = static_cast<uint64_t>(left);
  const auto b = static_cast<uint64_t>(rhs.cast<AffineExpr>().knownDivisor());
  value = static_cast<int64_t>(kind == Mul ? a * b : std::gcd(a, b));
}

AffineExpr AffineExpr::combine(AffineKind kind, AffineExpr lhs, AffineExpr rhs) {
  assert(verifyOperands(EmitError::silent(), kind, lhs, rhs));
  if (const AffineExpr simpler = simplify(kind, lhs, rhs)) return simpler;
  const bool commutes = kind == Add || kind == Mul;
  const bool areAlikeVariables = lhs.kind() == rhs.kind() && lhs.kind() > Constant;
  if (commutes && areAlikeVariables && lhs.value() > rhs.value()) std::swap(lhs, rhs);
  return get(lhs.context(), kind, 0, lhs, rhs);
}

}  // namespace irpad
