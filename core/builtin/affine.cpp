#include "builtin/affine.h"

#include "builtin/affine_text.h"
#include "ir/printer.h"

namespace irpad {
namespace {

using enum AffineKind;

/// The negation that MLIR prints, which leaves the lowest value as it is.
int64_t negated(int64_t value) { return static_cast<int64_t>(-static_cast<uint64_t>(value)); }

struct ExprWriter {
  Printer& printer;
  FunctionRef<void(AffineExpr)> writeVariable;

  void write(AffineExpr expr) const {
    if (printer.isFull()) return;
    if (expr.kind() == Constant) {
      printer << expr.value();
    } else if (!expr.isBinary()) {
      writeVariable(expr);
    } else if (expr.kind() == Add) {
      write(expr.lhs());
      writeSecondTerm(expr.rhs());
    } else if (expr.kind() == Mul && expr.rhs().asConstant() == -1) {
      printer << '-';
      writeFactor(expr.lhs());
    } else {
      writeFactor(expr.lhs());
      printer << ' ' << spelling(expr.kind()) << ' ';
      writeFactor(expr.rhs());
    }
  }

  void writeOperand(AffineExpr operand, bool inParentheses) const {
    if (inParentheses) printer << '(';
    write(operand);
    if (inParentheses) printer << ')';
  }

  void writeFactor(AffineExpr factor) const { writeOperand(factor, factor.isBinary()); }

  /// The second term of a sum, with its operator. There is no subtraction, but a negative term is written as one.
  void writeSecondTerm(AffineExpr term) const {
    const int64_t coefficient = term.kind() == Mul ? term.rhs().asConstant().value_or(1) : 1;
    const bool isNegativeNumber = term.kind() == Constant && term.value() < 0;
    printer << (coefficient < 0 || isNegativeNumber ? " - " : " + ");
    if (coefficient == -1) {
      writeOperand(term.lhs(), term.lhs().kind() == Add);
    } else if (coefficient < -1) {
      writeFactor(term.lhs());
      printer << " * " << negated(coefficient);
    } else if (isNegativeNumber) {
      printer << negated(term.value());
    } else {
      write(term);
    }
  }
};

/// `(d0, d1)[s0]`
void writeVariables(Printer& printer, unsigned dimensions, unsigned symbols) {
  const auto writeNames = [&](char letter, unsigned count) {
    for (unsigned i = 0; i < count && !printer.isFull(); ++i) printer << (i == 0 ? "" : ", ") << letter << i;
  };
  printer << '(';
  writeNames('d', dimensions);
  printer << ')';
  if (symbols == 0) return;
  printer << '[';
  writeNames('s', symbols);
  printer << ']';
}

/// Null if every variable in `expr` is declared.
AffineExpr findUndeclared(AffineExpr expr, unsigned dimensions, unsigned symbols) {
  if (expr.isBinary()) {
    const AffineExpr found = findUndeclared(expr.lhs(), dimensions, symbols);
    return found ? found : findUndeclared(expr.rhs(), dimensions, symbols);
  }
  const bool isDeclared = expr.kind() == Constant || expr.value() < (expr.kind() == Dimension ? dimensions : symbols);
  return isDeclared ? AffineExpr() : expr;
}

bool verifyVariables(EmitError emitError, unsigned dimensions, unsigned symbols, std::span<const AffineExpr> exprs) {
  for (const AffineExpr expr : exprs) {
    if (const AffineExpr variable = findUndeclared(expr, dimensions, symbols)) {
      return emitError("affine-undeclared-name"_code, 2)
             << variable << " is not among the declared " << counted(dimensions, "dimension") << " and "
             << counted(symbols, "symbol");
    }
  }
  return true;
}

}  // namespace

std::string_view spelling(AffineKind kind) {
  constexpr std::array<std::string_view, 5> kSpellings{"+", "*", "mod", "floordiv", "ceildiv"};
  return kSpellings[static_cast<size_t>(kind)];
}

std::optional<int64_t> apply(AffineKind kind, int64_t lhs, int64_t rhs) {
  int64_t result = 0;
  if (kind == Add) return __builtin_add_overflow(lhs, rhs, &result) ? std::nullopt : std::optional(result);
  if (kind == Mul) return __builtin_mul_overflow(lhs, rhs, &result) ? std::nullopt : std::optional(result);
  if (rhs == 0 || (rhs < 0 && kind == Mod) || (rhs == -1 && lhs == INT64_MIN)) return std::nullopt;
  const int64_t remainder = lhs % rhs;
  if (kind == Mod) return remainder < 0 ? remainder + rhs : remainder;
  result = lhs / rhs;
  if (remainder == 0) return result;
  const int64_t floor = (remainder < 0) == (rhs < 0) ? result : result - 1;
  return kind == FloorDiv ? floor : floor + 1;
}

AffineExpr AffineExpr::constant(Context& context, int64_t value) { return get(context, Constant, value, {}, {}); }
AffineExpr AffineExpr::symbol(Context& context, unsigned position) { return get(context, Symbol, position, {}, {}); }
AffineExpr AffineExpr::dimension(Context& context, unsigned position) {
  return get(context, Dimension, position, {}, {});
}

std::optional<int64_t> AffineExpr::asConstant() const {
  return kind() == Constant ? std::optional(value()) : std::nullopt;
}

bool AffineExpr::isSymbolic() const {
  return isBinary() ? lhs().isSymbolic() && rhs().isSymbolic() : kind() != Dimension;
}

std::optional<int64_t> AffineExpr::evaluate(std::span<const int64_t> dimensions,
                                            std::span<const int64_t> symbols) const {
  if (kind() == Constant) return value();
  if (!isBinary()) {
    const std::span<const int64_t> values = kind() == Dimension ? dimensions : symbols;
    return value() < std::ssize(values) ? std::optional(values[value()]) : std::nullopt;
  }
  const std::optional<int64_t> left = lhs().evaluate(dimensions, symbols);
  const std::optional<int64_t> right = rhs().evaluate(dimensions, symbols);
  return left && right ? apply(kind(), *left, *right) : std::nullopt;
}

bool AffineExpr::verify(EmitError emitError, AffineKind kind, int64_t value, AffineHandle lhs, AffineHandle rhs) {
  if (kind < Constant) return verifyOperands(emitError, kind, lhs.cast<AffineExpr>(), rhs.cast<AffineExpr>());
  if (kind == Constant || value >= 0) return true;
  return emitError("affine-undeclared-name"_code, 1) << "positions count from 0, found " << value;
}

bool AffineExpr::verifyOperands(EmitError emitError, AffineKind kind, AffineExpr lhs, AffineExpr rhs) {
  if (kind == Add || rhs.isSymbolic()) return true;
  if (kind != Mul) {
    return emitError("affine-not-affine"_code, 3) << "the right side of " << inQuotes(spelling(kind))
                                                  << " holds a dimension; expected only constants and symbols";
  }
  if (lhs.isSymbolic()) return true;
  return emitError("affine-not-affine"_code)
         << "both sides of '*' hold a dimension; expected only constants and symbols on one of them";
}

void writeAffineExpr(Printer& printer, AffineExpr expr, FunctionRef<void(AffineExpr)> writeVariable) {
  ExprWriter{printer, writeVariable}.write(expr);
}

void AffineExpr::write(Printer& printer) const {
  writeAffineExpr(printer, *this, [&](AffineExpr variable) {
    printer << (variable.kind() == Dimension ? 'd' : 's') << variable.value();
  });
}

bool AffineMapAttr::isIdentity() const {
  int64_t position = 0;
  return results().size() == dimensionCount() && std::all_of(results().begin(), results().end(), [&](AffineExpr expr) {
           return expr.kind() == Dimension && expr.value() == position++;
         });
}

bool AffineMapAttr::verify(EmitError emitError, unsigned dimensions, unsigned symbols,
                           std::span<const AffineExpr> results) {
  return verifyVariables(emitError, dimensions, symbols, results);
}

void AffineMapAttr::write(Printer& printer) const {
  writeVariables(printer << "affine_map<", dimensionCount(), symbolCount());
  printer << " -> (";
  printer.printList(results(), [&](AffineExpr result) { result.write(printer); });
  printer << ")>";
}

bool IntegerSetAttr::verify(EmitError emitError, unsigned dimensions, unsigned symbols,
                            std::span<const AffineExpr> constraints, std::span<const uint8_t> equalities) {
  if (constraints.empty() || constraints.size() != equalities.size()) {
    return emitError("affine-constraint"_code, 3)
           << "found " << counted(std::ssize(constraints), "expression") << " and "
           << counted(std::ssize(equalities), "comparison") << "; expected as many of each, and at least one";
  }
  return verifyVariables(emitError, dimensions, symbols, constraints);
}

void IntegerSetAttr::write(Printer& printer) const {
  writeVariables(printer << "affine_set<", dimensionCount(), symbolCount());
  printer << " : (";
  size_t index = 0;
  printer.printList(constraints(), [&](AffineExpr constraint) {
    constraint.write(printer);
    printer << (isEquality(index++) ? " == 0" : " >= 0");
  });
  printer << ")>";
}

}  // namespace irpad
