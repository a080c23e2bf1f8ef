// Attributes become properties, defaults are filled in, and results get TensorFlow's names.
func.func @f(%x: tensor<?xi32>) {
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>, dtype = "not checked"} : () -> tensor<i32>
  %1:2 = "tf.BroadcastGradientArgs"(%x, %x) : (tensor<?xi32>, tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>)
  %2 = "tf.VarHandleOp"() {shape = 3} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %3 = "tf.DTensorShardedPrefix"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<?xi32>) {
//=     %cst = "tf.Const"() <{value = dense<1> : tensor<i32>}> {dtype = "not checked"} : () -> tensor<i32>
//=     %r0, %r1 = "tf.BroadcastGradientArgs"(%arg0, %arg0) : (tensor<?xi32>, tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>)
//=     %0 = "tf.VarHandleOp"() <{container = "", shared_name = ""}> {shape = 3 : i64} : () -> tensor<!tf_type.resource<tensor<f32>>>
//=     %1 = "tf.DTensorShardedPrefix"(%arg0) : (tensor<?xi32>) -> tensor<?xi32>
//=     return
//=   }
//= }

// -----

// print: none
// Ops that only the registry knows get warnings.
func.func @f(%x: tensor<*xf32>, %i: tensor<*xi32>) {
  %0 = "tf.Dilation2D"(%x, %x) {padding = "SAMEE", strides = [1, 1]} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
//> 8: warning at «"tf.Dilation2D"»: 'tf.Dilation2D' needs the attribute 'rates', which is an array of integers of type 'i64', of length at least 4 [attribute-missing]
//> 43: warning at «"SAMEE"»: 'tf.Dilation2D' needs 'padding' to be "SAME" or "VALID", but it is "SAMEE"; did you mean "SAME"? [attribute-constraint]
//> 62: warning at «[1, 1]»: 'tf.Dilation2D' needs 'strides' to be an array of integers of type 'i64', of length at least 4, but it is '[1, 1]' [attribute-constraint]
  %1 = "tf.Nextafter"(%x, %x) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
//> 8: warning at «"tf.Nextafter"»: 'tf.Nextafter' is not an op that TensorFlow 2.19 knows, so it is not checked; did you mean 'NextAfter'? [unknown-op]
  %2 = "tf.Spence"(%i) : (tensor<*xi32>) -> tensor<*xi32>
//> 20: warning at «%i»: 'tf.Spence' needs operand #0 (x) to be a tensor of f32, f64, f16 or bf16, but it is 'tensor<*xi32>' [operand-type]
  %3 = "tf.Spence"(%x, %x) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf64>
//> 8: warning at «"tf.Spence"»: 'tf.Spence' needs 1 operand, but has 2 [operand-count]
  %4 = "tf.Spence"(%x) : (tensor<*xf32>) -> tensor<*xf64>
//> 3: warning at «%4»: 'tf.Spence' needs one data type, 'T', for operand #0 and result #0, but they are 'tensor<*xf32>' and 'tensor<*xf64>' [type-mismatch]
  %5 = "tf.Sum"(%x, %i) {keepdims = true} : (tensor<*xf32>, tensor<*xi32>) -> tensor<*xf32>
//> 26: warning at «keepdims»: 'tf.Sum' has no attribute 'keepdims'; did you mean 'keep_dims'? [tf-misspelt-attribute]
  return
}
