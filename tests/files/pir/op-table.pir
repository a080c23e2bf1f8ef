// print: none
// Each pd_op is held against Paddle's table. That drifts between versions, so a fault is a warning.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<2x2xf32>
(%1) = "builtin.combine" (%0, %0) {} : (tensor<2x2xf32>, tensor<2x2xf32>) -> vec[tensor<2x2xf32>,tensor<2x2xf32>]
(%2) = "pd_op.add" (%0) {} : (tensor<2x2xf32>) -> tensor<2x2xf32>
//> 8: warning at «"pd_op.add"»: 'pd_op.add' needs 2 operands (x, y), but has 1 [operand-count]
(%3, %4) = "pd_op.relu" (%0) {} : (tensor<2x2xf32>) -> tensor<2x2xf32>, tensor<2x2xf32>
//> 12: warning at «"pd_op.relu"»: 'pd_op.relu' needs 1 result (out), but has 2 [result-count]
(%5) = "pd_op.relu" (%1) {} : (vec[tensor<2x2xf32>,tensor<2x2xf32>]) -> tensor<2x2xf32>
//> 22: warning at «%1»: 'pd_op.relu' needs operand #0 (x) to be a tensor, but it is 'vec[tensor<2x2xf32>,tensor<2x2xf32>]' [operand-type]
(%6) = "pd_op.relu" (%0) {} : (tensor<2x2xf32>) -> vec[tensor<2x2xf32>,tensor<2x2xf32>]
//> 2: warning at «%6»: 'pd_op.relu' needs result #0 (out) to be a tensor or null, but it is 'vec[tensor<2x2xf32>,tensor<2x2xf32>]' [result-type]
(%7) = "pd_op.add" (%0, <<NULL VALUE>>) {} : (tensor<2x2xf32>, <<NULL TYPE>>) -> tensor<2x2xf32>
//> 25: warning at «<<NULL VALUE>>»: 'pd_op.add' needs operand #1 (y) to be a tensor, but it is '<<NULL TYPE>>' [operand-type]
(%8) = "pd_op.matmul" (%0, %0) {transpose_x:false} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
//> 8: warning at «"pd_op.matmul"»: 'pd_op.matmul' needs the attribute 'transpose_y', which is true or false [attribute-missing]
(%9) = "pd_op.matmul" (%0, %0) {transpose_x:false,transpse_y:true} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
//> 51: warning at «transpse_y»: 'pd_op.matmul' needs the attribute 'transpose_y', but has 'transpse_y' [attribute-missing]
(%10) = "pd_op.matmul" (%0, %0) {transpose_x:0,transpose_y:false} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
//> 46: warning at «0»: 'pd_op.matmul' needs 'transpose_x' to be true or false, but it is '0' [attribute-constraint]
(%11) = "pd_op.softmax" (%0) {axis:0.5} : (tensor<2x2xf32>) -> tensor<2x2xf32>
//> 36: warning at «0.5»: 'pd_op.softmax' needs 'axis' to be an integer, but it is '0.5' [attribute-constraint]
(%12) = "pd_op.transpose" (%0) {perm:1} : (tensor<2x2xf32>) -> tensor<2x2xf32>
//> 38: warning at «1»: 'pd_op.transpose' needs 'perm' to be an array of integers, but it is '1' [attribute-constraint]
(%13) = "pd_op.cast" (%0) {dtype:"float16"} : (tensor<2x2xf32>) -> tensor<2x2xf16>
//> 34: warning at «"float16"»: 'pd_op.cast' needs 'dtype' to be a data type such as 'float32', but it is "float16"; did you mean 'float16'? [attribute-constraint]
(%14) = "pd_op.leaky_relu" (%0) {negative_slope:(Int32)1} : (tensor<2x2xf32>) -> tensor<2x2xf32>
//> 49: warning at «(Int32)1»: 'pd_op.leaky_relu' needs 'negative_slope' to be a float, but it is '(Int32)1' [attribute-constraint]

// -----
// What real programs do: extra attributes, either width, in-place names, null slots, and a tensor for a vec.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<2x2xf32>
(%1) = "pd_op.relu_" (%0) {stop_gradient:[false],struct_name:"/Net/"} : (tensor<2x2xf32>) -> tensor<2x2xf32>
(%2) = "pd_op.softmax" (%0) {axis:(Int64)1} : (tensor<2x2xf32>) -> tensor<2x2xf32>
(%3) = "pd_op.leaky_relu" (%0) {negative_slope:(Double)0.1} : (tensor<2x2xf32>) -> tensor<2x2xf32>
(%4) = "pd_op.transpose" (%0) {perm:(pd_op.IntArray)[1,0]} : (tensor<2x2xf32>) -> tensor<2x2xf32>
(%5, %6, %7) = "pd_op.layer_norm" (%0, <<NULL VALUE>>, <<NULL VALUE>>) {begin_norm_axis:1,epsilon:1e-05} : (tensor<2x2xf32>, <<NULL TYPE>>, <<NULL TYPE>>) -> tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>
(%8, %9) = "pd_op.add_grad" (%0, %0, %0) {axis:-1} : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>, <<NULL TYPE>>
(%10) = "pd_op.add_n" (%0) {} : (tensor<2x2xf32>) -> tensor<2x2xf32>

// -----
// The forms of other versions are known too, and their shapes are checked.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<2x3xf32>
(%1) = "pd_op.full_int_array" () {dtype:int64,place:Place(cpu),value:[0]} : () -> tensor<1xi64>
(%2, %3) = "pd_op.unsqueeze" (%0, %1) {} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<1x2x3xf32>, tensor<0x2x3xf32>
(%4) = "pd_op.prod" (%0, %1) {keep_dim:true,reduce_all:false} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<1x3xf32>
(%5) = "pd_op.mean" (%0, %1) {keepdim:false} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<3xf32>
(%6) = "pd_op.mean" (%0, %1) {keepdim:false} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<2xf32>
//> 91: warning at «2»: 'pd_op.mean' gives '%6' the shape 3, but its type says 2: the 2 must be the 3 of '%0' [shape-result]
(%7) = "pd_op.prod" (%0, %1) {reduce_all:false} : (tensor<2x3xf32>, tensor<1xi64>) -> tensor<3xf32>
//> 8: warning at «"pd_op.prod"»: 'pd_op.prod' needs the attribute 'keepdim', which is true or false [attribute-missing]

// -----
// An unknown op may be a newer one. Only a slip of one letter gets a warning.
(%0) = "builtin.parameter" () {parameter_name:"p0"} : () -> tensor<2xf32>
(%1) = "pd_op.sofmax" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
//> 8: warning at «"pd_op.sofmax"»: 'pd_op.sofmax' is not among Paddle's ops of early 2025, so it is not checked; did you mean 'pd_op.softmax'? [unknown-op]
(%2) = "pd_op.rleu" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
//> 8: warning at «"pd_op.rleu"»: 'pd_op.rleu' is not among Paddle's ops of early 2025, so it is not checked; did you mean 'pd_op.relu'? [unknown-op]
(%3) = "pd_op.whlie" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
//> 8: warning at «"pd_op.whlie"»: 'pd_op.whlie' is not among Paddle's ops of early 2025, so it is not checked; did you mean 'pd_op.while'? [unknown-op]
(%4) = "pd_op.baddbmm" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
(%5) = "pd_op.relu7" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
(%6) = "pd_op.isnan_" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
(%7) = "pd_op.fused_moe_gate" (%0) {} : (tensor<2xf32>) -> tensor<2xf32>
