// print: none
// What TensorFlow's verifier lets pass, but can never run, is a warning.
func.func @written(%x: tensor<8x4xf32>, %w: tensor<4x3xf32>, %image: tensor<1x8x8x3xf32>, %at: tensor<5xi32>) {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %margins = "tf.Const"() {value = dense<1> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.MatMul"(%x, %w) {transpose_b = true} : (tensor<8x4xf32>, tensor<4x3xf32>) -> tensor<8x3xf32>
//> 78: warning at «3»: 'tf.MatMul' sums over dimension 1 of '%x' and dimension 1 of '%w', but their sizes are 4 and 3 [shape-clash]
  %1 = "tf.Einsum"(%x, %w) {equation = "ij,kj->ik"} : (tensor<8x4xf32>, tensor<4x3xf32>) -> tensor<*xf32>
//> 82: warning at «3»: 'tf.Einsum' sums over dimension 1 of '%x' and dimension 1 of '%w', but their sizes are 4 and 3 [shape-clash]
  %2 = "tf.Sum"(%x, %one) : (tensor<8x4xf32>, tensor<i32>) -> tensor<4xf32>
//> 70: warning at «4»: 'tf.Sum' gives '%2' the shape 8, but its type says 4: the 4 must be the 8 of '%x' [shape-result]
  %3 = "tf.MaxPool"(%image) {ksize = [1, 2, 2, 1], padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<1x8x8x3xf32>) -> tensor<1x7x7x3xf32>
//> 131: warning at «7»: 'tf.MaxPool' gives '%3' the shape 1x4x4x3, but its type says 1x7x7x3 [shape-result]
  %4 = "tf.Pad"(%x, %margins) : (tensor<8x4xf32>, tensor<2x2xi32>) -> tensor<9x6xf32>
//> 78: warning at «9»: 'tf.Pad' gives '%4' the shape 10x6, but its type says 9x6 [shape-result]
  %5 = "tf.GatherV2"(%x, %at, %one) : (tensor<8x4xf32>, tensor<5xi32>, tensor<i32>) -> tensor<5x4xf32>
//> 95: warning at «5»: 'tf.GatherV2' gives '%5' the shape 8x5, but its type says 5x4: the 5 must be the 8 of '%x' [shape-result]
  return
}

// -----

// Two ops that differ only in a constant are each checked.
func.func @alike(%x: tensor<8x4xf32>) {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Sum"(%x, %zero) : (tensor<8x4xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = "tf.Sum"(%x, %one) : (tensor<8x4xf32>, tensor<i32>) -> tensor<4xf32>
//> 70: warning at «4»: 'tf.Sum' gives '%1' the shape 8, but its type says 4: the 4 must be the 8 of '%x' [shape-result]
  return
}

// -----

// It takes inferred shapes to see this, in a graph of any order.
tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %y, %ctl = MatMul(%x, %w) name("y") {T = f32} : (tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>)
//> 25: warning at «%w»: 'tfg.MatMul' sums over dimension 1 of '%x' and dimension 0 of '%w', but their sizes are 784 and 748 [shape-clash]
  %x, %ctl_0 = Placeholder name("x") {dtype = f32, shape = #tf_type.shape<?x784>} : () -> (tensor<*xf32>)
  %v, %ctl_1 = VarHandleOp name("v") {dtype = f32, shape = #tf_type.shape<748x10>} : () -> (tensor<*x!tf_type.resource>)
  %w, %ctl_2 = ReadVariableOp(%v) name("w") {dtype = f32} : (tensor<*x!tf_type.resource>) -> (tensor<*xf32>)
}

// -----

// A call is sure to run with its arguments. A branch is not, so the second function has no warning.
func.func @main(%c: tensor<i1>, %a: tensor<2xf32>, %b: tensor<3xf32>) {
  %0 = "tf.PartitionedCall"(%a, %b) {config = "", config_proto = "", executor_type = "", f = @called} : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  %1 = "tf.If"(%c, %a, %b) {else_branch = @branch, is_stateless = true, then_branch = @branch} : (tensor<i1>, tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}
func.func private @called(%a: tensor<*xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.AddV2"(%a, %b) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
//> 23: warning at «%b»: 'tf.AddV2' lines up dimension 0 of '%a' and dimension 0 of '%b', but their sizes are 2 and 3 [shape-clash]
  return %0 : tensor<*xf32>
}
func.func private @branch(%a: tensor<*xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.AddV2"(%a, %b) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
