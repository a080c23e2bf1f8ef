// print: none
// What Paddle does not enforce is a warning.
(%0, %1) = "demo.pair" () {persistable:[true],stop_gradient:[<#AttrNull>,false]} : () -> tensor<2xf32>, tensor<2xf32>
//> 40: warning at «[true]»: 'demo.pair' has 2 results, so 'persistable' should be an array of 2 bools, but it is '[true]' [pir-result-flags]
(%2) = "pd_op.relu" (%0) {is_persistable:true,stop_gradient:["no"]} : (tensor<3xf32>) -> tensor<2xf32>
//> 42: warning at «true»: 'pd_op.relu' has 1 result, so 'is_persistable' should be an array of 1 bool, but it is 'true' [pir-result-flags]
//> 61: warning at «["no"]»: 'pd_op.relu' has 1 result, so 'stop_gradient' should be an array of 1 bool, but it is '["no"]' [pir-result-flags]
//> 72: warning at «tensor<3xf32>»: '%0' is listed as 'tensor<3xf32>', but is 'tensor<2xf32>' [pir-listed-types]
(%2) = "pd_op.add" (%0, %1) {dtype:flaot32} : (tensor<2xf32>) -> tensor<2xf32>, tensor<2xf32>
//> 2: warning at «%2»: '%2' is defined again, which Paddle's printer never does in one program [pir-redefinition]
//> 36: warning at «flaot32»: 'flaot32' is no attribute that Paddle is known to print; did you mean 'float32'? [pir-unknown-attribute]
//> 47: warning at «(tensor<2xf32>)»: 'pd_op.add' has 2 operands, but lists 1 type [pir-listed-types]
//> 63: warning at «-> tensor<2xf32>, tensor<2xf32>»: 'pd_op.add' has 1 result, but lists 2 types [pir-listed-types]
(%3) = "cinn_runtime.jit_kernel" () {exec_backend:"gpu",kernel_info:(0x7f00)} : () -> gpu_tensor<2xf32>
//> 51: warning at «"gpu"»: 'cinn_runtime.jit_kernel' needs 'exec_backend' to be a place such as 'Place(gpu:0)', but it is "gpu" [pir-exec-backend]

// -----
(%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2x3xf32>
(%1) = "builtin.combine" (%0, %0) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<2x4xf32>,tensor<-1x3xf32>]
//> 27: warning at «%0»: 'builtin.combine' has operand #0 of type 'tensor<2x3xf32>', but that element of its vec is 'tensor<2x4xf32>' [pir-vec]
(%2) = "cinn_op.group" () -> tensor<2x3xf16> {
    (%3) = "pd_op.exp" (%0) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    () = "cf.yield" (%3) {} : (tensor<2x3xf32>) ->
//> 22: warning at «%3»: 'cf.yield' has type 'tensor<2x3xf32>' for operand #0, but result #0 of 'cinn_op.group' has type 'tensor<2x3xf16>' [pir-yielded-types]
}
(%4) = "pd_op.exp" (%3) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
//> 21: warning at «%3»: '%3' is used outside the region that defines it [pir-scope]

// -----
(%0) = "builtin.parameter" () {parameter_name:"x"} : () -> pd_dist.tensor<4xf32, mesh_shape:[2],process_ids:[0,1],dims_mappings:[1]>
//> 2: warning at «%0»: 'builtin.parameter' has a distribution that names mesh axis 1, but its mesh has only axis 0 [pir-mesh-axis]
(%1) = "builtin.parameter" () {parameter_name:"x"} : () -> pd_dist.tensor<4xf32, mesh_shape:[2],process_ids:[0,1],dims_mappings:[0], placements:[Replicate()]>
//> 2: warning at «%1»: 'builtin.parameter' has a distribution that has 'Replicate()' for mesh axis 0, where the rest of it says 'Shard(dim=0)' [pir-mesh-axis]
(%2) = "builtin.parameter" () {parameter_name:"x",op_dist_attr:{mesh:{shape:[2],process_ids:[0,1]}}} : () -> pd_dist.tensor<4xf32, mesh_shape:[2],dims_mappings:[0]>
//> 64: warning at «{mesh:{shape:[2],process_ids:[0,1]}}»: 'builtin.parameter' has 1 result, but its 'op_dist_attr' describes 0 [pir-op-dist-attr]
(%3) = "builtin.parameter" () {parameter_name:"x",op_dist_attr:{mesh:{shape:[2],process_ids:[0,1]},result(0):{dims_maping:[-1]}}} : () -> pd_dist.tensor<4xf32, mesh_shape:[2],dims_mappings:[0]>
//> 2: warning at «%3»: 'builtin.parameter' distributes result #0 one way in its type and another in 'op_dist_attr', which has 'dims_maping:[-1]' [pir-op-dist-attr]
