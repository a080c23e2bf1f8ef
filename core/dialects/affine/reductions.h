#pragma once

// The ways in which `affine.parallel` combines what its iterations yield.

#include "ir/operation.h"
#include "semantics/kernels.h"

namespace irpad::affine {

inline constexpr std::string_view kReductions = "reductions";

struct Reduction {
  enum class Takes : uint8_t { Anything, Nothing, Floats, Integers, Signed, Unsigned };
  enum class Start : uint8_t { Zero, One, AllOnes, Lowest, Highest };

  Takes takes = Takes::Nothing;
  /// Null for `assign`, which keeps the value of any one iteration.
  const ElementOp* kernel = nullptr;
  Start start = Start::Zero;

  bool accepts(Type type) const;
  /// What it gives when there is no iteration. It must have a `kernel`, and accept the type.
  Attribute identity(Type type) const;
};

/// For one result of a well-formed `affine.parallel`.
const Reduction& reductionOf(const Operation& op, size_t result);
std::string_view reductionNameOf(const Operation& op, size_t result);

}  // namespace irpad::affine
