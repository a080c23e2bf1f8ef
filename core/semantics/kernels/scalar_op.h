#pragma once

// An elementwise op on single numbers, with all that does not depend on their values worked out beforehand.

#include "semantics/kernels.h"
#include "semantics/kernels/batch.h"

namespace irpad {

/// The bytes of one number, as a tensor has them.
using Register = uint64_t;

Register toRegister(const Tensor& scalar);
Tensor fromRegister(Type elementType, Register bits);

class ScalarOp {
 public:
  /// Tries `kernel` on a few numbers. Nothing unless all that it does is one `kernels::map` of its operands, and that
  /// has a quick way.
  static std::optional<ScalarOp> trace(FunctionRef<void(Computation&)> kernel, std::span<const Type> operandTypes,
                                       Type resultType);

  /// `operands` are indices into `registers`. False if it declines, and then only the kernel knows the answer.
  bool run(const Register* registers, const uint32_t* operands, Register& result) const;

 private:
  ScalarOp(const MappedOp& mapped, Type resultElement);

  const ElementOp* op_;
  Arithmetic arithmetic_;
  std::vector<ElementLayout> inputs_;
  ElementLayout output_;
  bool isWide_;
};

}  // namespace irpad
