// The ops that passes bring in: kernels, and those of the auto-parallel mode.

#include "dialects/pir/ops.h"

namespace irpad::pir {
namespace {

constexpr Constraint kKernelKey =
    attributeOfKind<KernelKeyAttribute>("a key such as <backend:GPU|layout:NCHW|dtype:float32>");
constexpr Constraint kOperationDist =
    attributeOfKind<OperationDistAttribute>("a mesh, and how each operand and result lies on it");
constexpr Constraint kDistTensor = typeOfKind<DistTensorType>("a 'pd_dist.tensor'");
constexpr Constraint kDistTensorOrNull{
    "a 'pd_dist.tensor' or null", [](Type type) { return kDistTensor.accepts(type) || isKeyword(type, kNullType); }};

OpDefinition kernel(std::string_view name, std::string_view summary) {
  return {.name = name,
          .summary = summary,
          .traits = Trait::Unverified,
          .operands = anyNumberOf("operands"),
          .results = anyNumberOf("results"),
          .attributes = {required("op_name", &kString), required("kernel_name", &kString),
                         required("kernel_key", &kKernelKey)}};
}

}  // namespace

std::vector<OpDefinition> kernelOps() {
  return {
      kernel("pd_kernel.phi_kernel", "Calls the kernel of Paddle's library that its name and its key choose."),
      kernel("pd_kernel.legacy_kernel", "Calls a kernel that is written for Paddle's older op interface."),
      kernel("pd_kernel.custom_kernel", "Calls the kernel of an op that the user has registered."),
      {.name = kJitKernelName,
       .summary = "Calls a kernel that CINN has compiled, on the device in exec_backend.",
       .operands = anyNumberOf("operands"),
       .results = anyNumberOf("results"),
       .attributes = {required("kernel_info", nullptr)}},
  };
}

std::vector<OpDefinition> distributedOps() {
  return {
      {.name = "dist_op.shard_tensor",
       .summary = "Spreads a tensor over a mesh of processes.",
       .operands = {{"input"}},
       .results = {{"result", &kDistTensor}},
       .attributes = {required(OperationDistAttribute::kKey, &kOperationDist)}},
      {.name = "dist_op.reshard",
       .summary = "Moves a tensor from one distribution to another. A later pass turns it into communication.",
       .operands = {{"input", &kDistTensorOrNull}},
       .results = {{"result", &kDistTensor}},
       .attributes = {required(OperationDistAttribute::kKey, &kOperationDist)}},
  };
}

}  // namespace irpad::pir
