#include "builtin/strides.h"

#include "builtin/affine.h"

namespace irpad {
namespace {

int64_t symbolicValue(AffineExpr expr) { return expr.asConstant().value_or(Strides::kUnknown); }

/// Adds `expr * factor`. False if that is not linear.
bool addTerm(Strides& strides, AffineExpr expr, int64_t factor) {
  switch (expr.kind()) {
    case AffineKind::Add:
      return addTerm(strides, expr.lhs(), factor) && addTerm(strides, expr.rhs(), factor);
    case AffineKind::Mul:
      return expr.rhs().isSymbolic()
                 ? addTerm(strides, expr.lhs(), Strides::product(factor, symbolicValue(expr.rhs())))
                 : addTerm(strides, expr.rhs(), Strides::product(factor, symbolicValue(expr.lhs())));
    case AffineKind::Dimension:
      strides.steps[expr.value()] = Strides::sum(strides.steps[expr.value()], factor);
      return true;
    case AffineKind::Constant:
    case AffineKind::Symbol:
      strides.offset = Strides::sum(strides.offset, Strides::product(factor, symbolicValue(expr)));
      return true;
    default:
      return false;
  }
}

}  // namespace

int64_t Strides::sum(int64_t a, int64_t b) {
  return a == kUnknown || b == kUnknown ? kUnknown : apply(AffineKind::Add, a, b).value_or(kUnknown);
}

int64_t Strides::product(int64_t a, int64_t b) {
  if (a == 0 || b == 0) return 0;
  return a == kUnknown || b == kUnknown ? kUnknown : apply(AffineKind::Mul, a, b).value_or(kUnknown);
}

Strides Strides::rowMajor(Shape shape) {
  Strides strides{0, std::vector<int64_t>(shape.size(), 1)};
  // MLIR takes a size of 0 as it takes one that is not known.
  for (size_t i = shape.size(); i-- > 1;) {
    strides.steps[i - 1] = product(strides.steps[i], shape[i] > 0 ? shape[i] : kUnknown);
  }
  return strides;
}

Strides Strides::sliced(std::span<const int64_t> offsets, std::span<const int64_t> strides) const {
  Strides box{offset};
  for (size_t i = 0; i < steps.size(); ++i) {
    box.offset = sum(box.offset, product(offsets[i], steps[i]));
    box.steps.push_back(product(strides[i], steps[i]));
  }
  return box;
}

std::optional<Strides> stridesOf(Type type) {
  const auto memref = type.dyn_cast<MemRefType>();
  if (!memref) return std::nullopt;
  if (!memref.layout()) return Strides::rowMajor(memref.shape());
  if (const auto strided = memref.layout().dyn_cast<StridedLayoutAttr>()) {
    return Strides{strided.offset(), {strided.strides().begin(), strided.strides().end()}};
  }
  const auto map = memref.layout().dyn_cast<AffineMapAttr>();
  Strides strides{0, std::vector<int64_t>(memref.shape().size())};
  if (!map || map.results().size() != 1 || !addTerm(strides, map.results().front(), 1)) return std::nullopt;
  return strides;
}

}  // namespace irpad
