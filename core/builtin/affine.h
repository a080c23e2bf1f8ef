#pragma once

#include <limits>
#include <optional>

#include "ir/uniqued.h"

namespace irpad {

enum class AffineKind : uint8_t { Add, Mul, Mod, FloorDiv, CeilDiv, Constant, Dimension, Symbol };

/// How a binary operator is written.
std::string_view spelling(AffineKind kind);
/// A binary operator on two numbers. Nothing on overflow, for division by zero, and for `mod` by less than one.
std::optional<int64_t> apply(AffineKind kind, int64_t lhs, int64_t rhs);

/// The handle of the third uniqued family.
class AffineHandle : public Handle {
 public:
  using Family = AffineHandle;
  static constexpr irpad::Family kFamily = irpad::Family::AffineExpr;
  using Handle::Handle;

  static bool classof(Handle handle) { return handle.descriptor().family == kFamily; }
};

/// `d0 * 2 + s0`. The parameters are the kind, a constant's value or a variable's position, and two operands. A binary
/// expression keeps its `knownDivisor` in place of a value, so that simplifying never has to walk its operands for it.
class AffineExpr : public Uniqued<AffineExpr, AffineHandle, AffineKind, int64_t, AffineHandle, AffineHandle> {
 public:
  static constexpr std::string_view kName = "builtin.affine_expr";
  using Uniqued::Uniqued;

  static AffineExpr constant(Context& context, int64_t value);
  static AffineExpr dimension(Context& context, unsigned position);
  static AffineExpr symbol(Context& context, unsigned position);
  /// `lhs` and `rhs` under a binary operator, simplified as MLIR does. They must satisfy `verifyOperands`.
  static AffineExpr combine(AffineKind kind, AffineExpr lhs, AffineExpr rhs);

  AffineKind kind() const { return parameter<0>(); }
  int64_t value() const { return parameter<1>(); }
  AffineExpr lhs() const { return AffineExpr(parameter<2>().storage()); }
  AffineExpr rhs() const { return AffineExpr(parameter<3>().storage()); }
  bool isBinary() const { return kind() < AffineKind::Constant; }
  /// Nothing unless it is a constant.
  std::optional<int64_t> asConstant() const;
  /// True if no dimension occurs in it.
  bool isSymbolic() const;
  /// A number that divides every value of it.
  int64_t knownDivisor() const;

  /// Nothing on overflow or division by zero.
  std::optional<int64_t> evaluate(std::span<const int64_t> dimensions, std::span<const int64_t> symbols) const;

  static void canonicalize(Arena& scratch, AffineKind& kind, int64_t& value, AffineHandle& lhs, AffineHandle& rhs);
  static bool verify(EmitError emitError, AffineKind kind, int64_t value, AffineHandle lhs, AffineHandle rhs);
  /// What keeps an expression affine: no product of dimensions, and no division by one.
  static bool verifyOperands(EmitError emitError, AffineKind kind, AffineExpr lhs, AffineExpr rhs);
  void write(Printer& printer) const;
};

/// `affine_map<(d0, d1)[s0] -> (d0 + s0, d1)>`
class AffineMapAttr : public Uniqued<AffineMapAttr, Attribute, unsigned, unsigned, std::span<const AffineExpr>> {
 public:
  static constexpr std::string_view kName = "builtin.affine_map";
  using Uniqued::Uniqued;

  unsigned dimensionCount() const { return parameter<0>(); }
  unsigned symbolCount() const { return parameter<1>(); }
  std::span<const AffineExpr> results() const { return parameter<2>(); }
  bool isIdentity() const;

  static bool verify(EmitError emitError, unsigned dimensions, unsigned symbols, std::span<const AffineExpr> results);
  static std::string_view aliasName() { return "map"; }
  void write(Printer& printer) const;
};

/// `affine_set<(d0)[s0] : (s0 - d0 >= 0, d0 mod 2 == 0)>`. The last parameter has 1 for each equality.
class IntegerSetAttr : public Uniqued<IntegerSetAttr, Attribute, unsigned, unsigned, std::span<const AffineExpr>,
                                      std::span<const uint8_t>> {
 public:
  static constexpr std::string_view kName = "builtin.integer_set";
  using Uniqued::Uniqued;

  unsigned dimensionCount() const { return parameter<0>(); }
  unsigned symbolCount() const { return parameter<1>(); }
  std::span<const AffineExpr> constraints() const { return parameter<2>(); }
  bool isEquality(size_t index) const { return parameter<3>()[index] != 0; }

  static bool verify(EmitError emitError, unsigned dimensions, unsigned symbols,
                     std::span<const AffineExpr> constraints, std::span<const uint8_t> equalities);
  static std::string_view aliasName() { return "set"; }
  void write(Printer& printer) const;
};

}  // namespace irpad
