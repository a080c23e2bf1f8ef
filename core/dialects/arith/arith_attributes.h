#pragma once

#include "ops/dialect.h"

namespace irpad::arith {

/// `#arith.fastmath<nnan,ninf>`: the rules of IEEE 754 that an optimiser may break.
class FastMathAttr : public Uniqued<FastMathAttr, Attribute, unsigned> {
 public:
  static constexpr std::string_view kName = "arith.fastmath";
  using Uniqued::Uniqued;

  /// From the lowest bit: reassoc, nnan, ninf, nsz, arcp, contract, afn.
  unsigned flags() const { return parameter<0>(); }

  static bool verify(EmitError emitError, unsigned flags);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

/// `#arith.overflow<nsw>`: the ways of wrapping around that are promised not to happen.
class OverflowAttr : public Uniqued<OverflowAttr, Attribute, unsigned> {
 public:
  static constexpr std::string_view kName = "arith.overflow";
  using Uniqued::Uniqued;

  /// From the lowest bit: nsw, nuw.
  unsigned flags() const { return parameter<0>(); }

  static bool verify(EmitError emitError, unsigned flags);
  void write(Printer& printer) const;
  void describe(Describer& describer) const;
};

extern const Dialect::AttributeSyntax kFastMathSyntax, kOverflowSyntax;

/// Their short form is `<flag, …>`.
extern const Constraint kFastMathAttr, kOverflowAttr;
/// Integer attributes whose short form is a keyword.
extern const Constraint kIntegerPredicateAttr, kFloatPredicateAttr, kRoundingModeAttr;

}  // namespace irpad::arith
