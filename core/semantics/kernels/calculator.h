#pragma once

// Arithmetic on tensors of any numbers, as XLA defines it. A function has one name, whether its operands hold booleans,
// integers, floats or complex numbers, and it has a result for every value.

#include "semantics/kernels.h"

namespace irpad {

/// Works out formulas, element by element:
///
///     Calculator compute(computation);
///     computation.give(compute("divide", 1, compute("sqrt", x)));
///
/// After an obstacle it goes on with zeros, which `Computation::give` drops.
class Calculator {
 public:
  /// A tensor, or a number that takes the element type of the tensor beside it.
  struct Term {
    Term(const Tensor& tensor) : tensor(&tensor) {}
    Term(double number) : number(number) {}

    const Tensor* tensor = nullptr;
    double number = 0;
  };

  explicit Calculator(Computation& computation) : computation_(computation) {}

  /// The names are those of StableHLO and CHLO, and each comparison has that of its direction, such as `LT`.
  static bool knows(std::string_view function);

  Tensor operator()(std::string_view function, const Tensor& x);
  /// `y` is converted to the element type of `x`.
  Tensor operator()(std::string_view function, Term x, Term y);
  /// See `floats::compareInTotalOrder`. Other numbers are compared as usual.
  Tensor compareInTotalOrder(std::string_view direction, const Tensor& x, const Tensor& y);
  Tensor select(const Tensor& condition, Term ifTrue, Term ifFalse);

 private:
  Tensor apply(std::string_view name, std::span<const Tensor* const> operands);

  Computation& computation_;
};

/// A body that is a formula of two arguments.
class FormulaBody final : public ElementBody {
 public:
  using Formula = FunctionRef<Tensor(const Tensor& x, const Tensor& y)>;

  explicit FormulaBody(Formula formula) : formula_(formula) {}

  std::optional<std::vector<Tensor>> apply(int64_t lanes, std::span<const Tensor> arguments,
                                           std::span<const Tensor> /*position*/) override {
    return std::vector{formula_(arguments[0], arguments[1]).reshaped({&lanes, 1})};
  }

 private:
  Formula formula_;
};

}  // namespace irpad
