#pragma once

// What TensorFlow's ops compute. Their dimension rules have read most attributes and steering operands.

#include "ops/op_definition.h"
#include "ops/shapes/ruled_kernel.h"

namespace irpad::tf {

/// Gives an op of the dialect `tf` the way to run that its name has, if there is one.
void addKernel(OpDefinition& op);

struct KernelRow {
  /// With spaces between them.
  std::string_view names;
  OpKernel kernel;
  void (*execute)(Activation& run) = nullptr;
};

std::span<const KernelRow> arrayKernels();
std::span<const KernelRow> mathKernels();
std::span<const KernelRow> listKernels();
std::span<const KernelRow> randomKernels();
std::span<const KernelRow> collectiveKernels();

/// The module of the whole text.
const Operation& outermostAround(const Operation& op);

/// The kernel of an op that works element by element. Null for any other name.
OpKernel findElementwiseKernel(std::string_view name);

}  // namespace irpad::tf
