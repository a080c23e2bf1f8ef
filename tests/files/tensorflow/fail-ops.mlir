func.func @f(%x: tensor<*xf32>, %s: tensor<!tf_type.string>, %d: tensor<*xf64>) {
  %0 = "tf.Conv2D"(%x, %x) {padding = "SAMEE", strides = [1, 1, 1, 1]} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
//> 39: error at «"SAMEE"»: 'tf.Conv2D' needs 'padding' to be "SAME", "VALID" or "EXPLICIT", but it is "SAMEE"; did you mean "SAME"? [attribute-constraint]
  %1 = "tf.MatMul"(%x, %x) {transpose_a = "yes"} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
//> 43: error at «"yes"»: 'tf.MatMul' needs 'transpose_a' to be true or false, but it is "yes" [attribute-constraint]
  %2 = "tf.MatMul"(%x, %d) : (tensor<*xf32>, tensor<*xf64>) -> tensor<*xf32>
//> 24: error at «%d»: 'tf.MatMul' needs one element type for its operands and results, but operand #1 is 'tensor<*xf64>' and the result is 'tensor<*xf32>' [type-mismatch]
  %3 = "tf.Tanh"(%s) : (tensor<!tf_type.string>) -> tensor<f32>
//> 18: error at «%s»: 'tf.Tanh' needs operand #0 (x) to be a tensor of f32, f64, f16, bf16, complex<f32>, complex<f64>, f8E5M2 or f8E4M3FN, but it is 'tensor<!tf_type.string>' [operand-type]
  %4 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i64>
//> 30: error at «dense<1> : tensor<i32>»: 'tf.Const' has a value of type 'tensor<i32>', but gives 'tensor<i64>' [type-mismatch]
  %5 = "tf.VarHandleOp"() : () -> tensor<!tf_type.resource>
//> 3: error at «%5»: 'tf.VarHandleOp' needs its result to say what it holds, as in 'tensor<!tf_type.resource<tensor<2xf32>>>', but it is 'tensor<!tf_type.resource>' [result-type]
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>, %u: tensor<*xf32>, %bias: tensor<4xf32>) {
  %0 = "tf.Conv2D"(%u, %u) {padding = "EXPLICIT", strides = [1, 0, 1, 1], dilations = [1]} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
//> 8: error at «"tf.Conv2D"»: 'tf.Conv2D' needs 8 elements in 'explicit_paddings', two for each dimension, but has 0 [tf-list-length]
//> 61: error at «[1, 0, 1, 1]»: 'tf.Conv2D' needs each element of 'strides' to be at least 1, but has 0 [tf-attribute-range]
//> 87: error at «[1]»: 'tf.Conv2D' needs 4 elements in 'dilations', one for each dimension, but has 1 [tf-list-length]
  %1 = "tf.Pack"(%u, %x) {axis = 3} : (tensor<*xf32>, tensor<2x3xf32>) -> tensor<*xf32>
//> 34: error at «3»: 'tf.Pack' has the axis 3 in 'axis', but with 3 dimensions that must be from -3 to 2 [shape-argument]
  %2 = "tf.Squeeze"(%x) {squeeze_dims = [0, -3]} : (tensor<2x3xf32>) -> tensor<*xf32>
//> 41: error at «[0, -3]»: 'tf.Squeeze' has the axis -3 in 'squeeze_dims', but with 2 dimensions that must be from -2 to 1 [shape-argument]
  %3 = "tf.BiasAdd"(%x, %bias) : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<*xf32>
//> 59: error at «4»: 'tf.BiasAdd' lines up dimension 1 of '%x' and dimension 0 of '%bias', but their sizes are 3 and 4 [shape-clash]
  %axis = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %4 = "tf.Cumsum"(%x, %axis) : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xf32>
//> 24: error at «%axis»: 'tf.Cumsum' has the axis 2 in '%axis', but with 2 dimensions that must be from -2 to 1 [shape-argument]
  %5 = "tf.FakeQuantWithMinMaxArgs"(%u) {num_bits = 32, min = 7.0 : f32} : (tensor<*xf32>) -> tensor<*xf32>
//> 53: error at «32»: 'tf.FakeQuantWithMinMaxArgs' needs 'num_bits' to be from 2 to 16, but it is 32 [tf-attribute-range]
//> 63: error at «7.0 : f32»: 'tf.FakeQuantWithMinMaxArgs' needs 'min' to be below 'max', but they are '7.000000e+00 : f32' and '6.000000e+00 : f32' [tf-attribute-range]
  return
}

// -----

func.func private @two(tensor<2xf32>) -> tensor<2xf32>
func.func private @three(tensor<3xf32>) -> tensor<*xf32>
//> 25: error at «(tensor<3xf32>) -> tensor<*xf32>»: 'tf.If' has type 'tensor<3xf32>' for input #0 of @three, but input #0 of @two has type 'tensor<2xf32>' [tf-control-flow-types]
func.func @f(%c: tensor<i1>, %x: tensor<*xf32>) {
  %0 = "tf.If"(%c, %x) {then_branch = @two, else_branch = @three, is_stateless = true} : (tensor<i1>, tensor<*xf32>) -> tensor<*xf32>
  %1 = "tf.PartitionedCall"(%x, %x) {f = @two} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
//> 33: error at «%x»: 'tf.PartitionedCall' has 2 arguments, but the callee has 1 input [call-mismatch]
  %2 = "tf.While"(%x) {cond = @tow, body = @two, is_stateless = true} : (tensor<*xf32>) -> tensor<*xf32>
//> 31: error at «@tow»: 'tf.While' refers to '@tow', but the 'builtin.module' around it has no function of that name; did you mean '@two'? [undefined-symbol]
  return
}

// -----

// What could not be read raises nothing further.
func.func private @broken(tensor<2xf33>) -> tensor<2xf32>
//> 36: error at «f33»: there is no type 'f33'; did you mean 'f32'? [unknown-type]
func.func @f(%x: tensor<*xf32>) {
  %0 = "tf.PartitionedCall"(%x) {f = @broken} : (tensor<*xf32>) -> tensor<*xf32>
  %1 = "tf.Conv2D"(%x, %x) {padding = SAME, strides = [1]} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
//> 39: error at «SAME»: 'SAME' is not an attribute; did you mean "SAME"? [unknown-attribute]
  "tf.TPUReplicateMetadata"() {_tpu_replicate = c, num_replicas = 1} : () -> ()
//> 49: error at «c»: 'c' is not an attribute; did you mean "c"? [unknown-attribute]
  "tf.NoOp"() {_tpu_replicate = "c"} : () -> ()
  return
}
