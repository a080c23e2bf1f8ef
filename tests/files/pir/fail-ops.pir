(%0) = "builtin.parameter" () {parameter_nme:"w"} : () -> tensor<2xf32>
//> 32: error at «parameter_nme»: 'builtin.parameter' needs the attribute 'parameter_name', but has 'parameter_nme' [attribute-missing]
(%1) = "builtin.parameter" () {parameter_name:1} : () -> tensor<2xf32>
//> 47: error at «1»: 'builtin.parameter' needs 'parameter_name' to be a string, but it is '1' [attribute-constraint]
(%2) = "builtin.constant" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
//> 8: error at «"builtin.constant"»: 'builtin.constant' needs the attribute 'value' [attribute-missing]
//> 8: error at «"builtin.constant"»: 'builtin.constant' needs 0 operands, but has 1 [operand-count]
(%3) = "builtin.shadow_output" (%0) {output_name:"y"} : (tensor<2xf32>) -> tensor<2xf32>
//> 8: error at «"builtin.shadow_output"»: 'builtin.shadow_output' needs 0 results, but has 1 [result-count]
() = "builtin.set_parameter" () {parameter_name:"w"} : () ->
//> 6: error at «"builtin.set_parameter"»: 'builtin.set_parameter' needs 1 operand, but has 0 [operand-count]
() = "pd_op.assert" (%0) {} : (tensor<2xf32>) ->
//> 6: error at «"pd_op.assert"»: 'pd_op.assert' needs the attribute 'summarize' [attribute-missing]
//> 6: error at «"pd_op.assert"»: 'pd_op.assert' needs 2 operands, but has 1 [operand-count]

// -----
(%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2x3xf32>
(%1) = "builtin.combine" (%0) {} : (tensor<2x3xf32>) -> tensor<2x3xf32>
//> 2: error at «%1»: 'builtin.combine' needs result #0 (vec) to be a vec, but it is 'tensor<2x3xf32>' [result-type]
(%2) = "builtin.combine" (%0, %0) {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> vec[tensor<6xf32>,tensor<4x5xf32>]
//> 27: error at «%0»: 'builtin.combine' has operand #0 of type 'tensor<2x3xf32>', but that element of its vec is 'tensor<6xf32>' [pir-vec]
//> 31: error at «%0»: 'builtin.combine' has operand #1 of type 'tensor<2x3xf32>', but that element of its vec is 'tensor<4x5xf32>' [pir-vec]
(%3) = "builtin.slice" (%2) {index:(Int64)0} : (vec[tensor<6xf32>,tensor<4x5xf32>]) -> tensor<6xf32>
//> 36: error at «(Int64)0»: 'builtin.slice' needs 'index' to be a 32-bit integer, but it is '(Int64)0' [attribute-constraint]
(%4) = "builtin.slice" (%2) {index:-1} : (vec[tensor<6xf32>,tensor<4x5xf32>]) -> tensor<6xf32>
//> 36: error at «-1»: 'builtin.slice' takes element -1, counting from 0, of a vec of 2 elements [pir-vec]
(%5) = "builtin.slice" (%2) {index:1} : (vec[tensor<6xf32>,tensor<4x5xf32>]) -> tensor<6xf32>
//> 2: error at «%5»: 'builtin.slice' gives 'tensor<6xf32>', but element 1 of its vec is 'tensor<4x5xf32>' [pir-vec]
(%6) = "builtin.split" (%2) {} : (vec[tensor<6xf32>,tensor<4x5xf32>]) -> tensor<6xf32>
//> 8: error at «"builtin.split"»: 'builtin.split' has 1 result, but splits a vec of 2 elements [pir-vec]

// -----
(%0, %1) = "demo.inputs" () {} : () -> tensor<1xb>, tensor<2xf32>
(%2) = "pd_op.if" (%0) {} -> tensor<2xf32> {
//> 8: error at «"pd_op.if"»: 'pd_op.if' needs its first branch to end in a 'cf.yield' of 1 value, one for each result, but it is empty [pir-yield]
//> 8: error at «"pd_op.if"»: 'pd_op.if' needs its 'else' branch to end in a 'cf.yield' of 1 value, one for each result, but it ends in 'demo.late' [pir-yield]
} else {
    () = "cf.yield" (%1) {} : (tensor<2xf32>) ->
    () = "demo.late" () {} : () ->
}
() = "pd_op.if" (%0, %0) {} -> {
//> 6: error at «"pd_op.if"»: 'pd_op.if' needs 1 operand, but has 2 [operand-count]
} else {
}
(%3) = "pd_op.while" (cond=%1, inputs=%1) {
//> 28: error at «%1»: 'pd_op.while' needs operand #0 (condition) to be a tensor of 'b', which is bool, but it is 'tensor<2xf32>' [operand-type]
^%arg_0
    () = "cf.yield" (%0, %arg_0) {} : (tensor<1xb>, tensor<2xf32>) ->
}
(%4, %5) = "pd_op.while" (cond=%0, inputs=%1) {
//> 12: error at «"pd_op.while"»: 'pd_op.while' has 1 input, 1 block argument and 2 results, but needs as many of each [pir-loop-values]
^%arg_1
    () = "cf.yield" (%0, %arg_1) {} : (tensor<1xb>, tensor<2xf32>) ->
}

// -----
(%0) = "builtin.parameter" () {parameter_name:"x"} : () -> tensor<2xf32>
(%stack_0, %inlet_0, %outlet_0) = "cf.stack_create" () {} : () -> cf.stack, cf.inlet, cf.outlet
() = "cf.tuple_push" (%inlet_0, %0) {} : (cf.inlet, tensor<2xf32>) ->
//> 23: error at «%inlet_0»: 'cf.tuple_push' must be the only user of '%inlet_0' [pir-stack]
() = "cf.tuple_push" (%inlet_0) {} : (cf.inlet) ->
//> 23: error at «%inlet_0»: 'cf.tuple_push' must be the only user of '%inlet_0' [pir-stack]
(%stack_1, %inlet_1, %outlet_1) = "cf.stack_create" () {} : () -> cf.stack, cf.outlet, cf.outlet
//> 12: error at «%inlet_1»: 'cf.stack_create' needs result #1 (inlet) to be 'cf.inlet', but it is 'cf.outlet' [result-type]
(%1) = "cf.has_elements" (%0) {} : (tensor<2xf32>) -> tensor<1xb>
//> 27: error at «%0»: 'cf.has_elements' needs operand #0 (stack) to be a stack, or its inlet or outlet, but it is 'tensor<2xf32>' [operand-type]

// -----
(%0) = "relu(custom_kernel)" () {kernel_key:"GPU",kernel_name:"relu"} : () -> gpu_tensor<2xf32>
//> 8: error at «"relu(custom_kernel)"»: 'relu(custom_kernel)' needs the attribute 'op_name', which is a string [attribute-missing]
//> 45: error at «"GPU"»: 'relu(custom_kernel)' needs 'kernel_key' to be a key such as <backend:GPU|layout:NCHW|dtype:float32>, but it is "GPU" [attribute-constraint]
(%1) = "dist_op.reshard" (%0) {} : (gpu_tensor<2xf32>) -> pd_dist.tensor<2xf32, mesh_shape:[2],dims_mappings:[0]>
//> 8: error at «"dist_op.reshard"»: 'dist_op.reshard' needs the attribute 'op_dist_attr', which is a mesh, and how each operand and result lies on it [attribute-missing]
//> 27: error at «%0»: 'dist_op.reshard' needs operand #0 (input) to be a 'pd_dist.tensor' or null, but it is 'gpu_tensor<2xf32>' [operand-type]
(%2) = "builtin.parameter" () {parameter_name:"x"} : () -> pd_dist.tensor<2xf32, mesh_shape:[2],dims_mappings:[0], partial(0,SUM)>
//> 116: error at «partial(0,SUM)»: mesh axis 0 splits dimension 0, so it cannot be partial too [pir-axis-reuse]
