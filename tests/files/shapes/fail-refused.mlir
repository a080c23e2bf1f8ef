// What TensorFlow's verifier refuses is an error.
func.func @elementwise(%a: tensor<2x3xf32>, %b: tensor<4xf32>, %c: tensor<3xi1>) {
  %0 = "tf.AddV2"(%a, %b) : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<*xf32>
//> 54: error at «4»: 'tf.AddV2' lines up dimension 1 of '%a' and dimension 0 of '%b', but their sizes are 3 and 4 [shape-clash]
  %1 = "tf.Relu"(%a) : (tensor<2x3xf32>) -> tensor<2x4xf32>
//> 54: error at «4»: 'tf.Relu' gives '%1' the shape 2x3, but its type says 2x4: the 4 must be the 3 of '%a' [shape-result]
  %2 = "tf.Select"(%c, %a, %a) : (tensor<3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
//> 42: error at «3»: 'tf.Select' lines up dimension 0 of '%a' and dimension 0 of '%c', but their sizes are 2 and 3 [shape-clash]
  %3 = "tf.Bitcast"(%a) : (tensor<2x3xf32>) -> tensor<2xf64>
//> 37: error at «3»: 'tf.Bitcast' needs dimension 1 of '%a' to have the size 2, but it has 3 [shape-clash]
  return
}

// -----

func.func @products(%a: tensor<5x2x3xf32>, %b: tensor<4x3x4xf32>, %c: tensor<7x4xf32>) {
  %0 = "tf.BatchMatMulV2"(%a, %b) : (tensor<5x2x3xf32>, tensor<4x3x4xf32>) -> tensor<*xf32>
//> 64: error at «4»: 'tf.BatchMatMulV2' lines up dimension 0 of '%a' and dimension 0 of '%b', but their sizes are 5 and 4 [shape-clash]
  // The sum that cannot be is only a warning, and must not hide the wrong result.
  %1 = "tf.BatchMatMulV2"(%a, %c) : (tensor<5x2x3xf32>, tensor<7x4xf32>) -> tensor<5x2x9xf32>
//> 88: error at «9»: 'tf.BatchMatMulV2' gives '%1' the shape 5x2x4, but its type says 5x2x9: the 9 must be the 4 of '%c' [shape-result]
  return
}

// -----

func.func @windows(%x: tensor<1x8x8x3xf32>, %f: tensor<3x3x3x4xf32>, %g: tensor<3x3x2x4xf32>) {
  %0 = "tf.Conv2D"(%x, %f) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<1x8x8x3xf32>, tensor<3x3x3x4xf32>) -> tensor<1x4x4x4xf32>
//> 129: error at «4»: 'tf.Conv2D' gives '%0' the shape 1x3x3x4, but its type says 1x4x4x4 [shape-result]
  %1 = "tf.Conv2D"(%x, %g) {padding = "SAME", strides = [1, 1, 1, 1]} : (tensor<1x8x8x3xf32>, tensor<3x3x2x4xf32>) -> tensor<*xf32>
//> 106: error at «2»: 'tf.Conv2D' sums over dimension 3 of '%x' and dimension 2 of '%g', but their sizes are 3 and 2 [shape-clash]
  return
}

// -----

func.func @arrays(%x: tensor<4x6xf32>, %y: tensor<5x7xf32>) {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %pair = "tf.Const"() {value = dense<[5, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %ones = "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Reshape"(%x, %pair) : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<*xf32>
//> 21: error at «%x»: 'tf.Reshape' has 24 elements in '%x', but the shape 5x? holds a multiple of 5 [shape-clash]
  %1 = "tf.Transpose"(%x, %pair) : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<?x?xf32>
//> 27: error at «%pair»: 'tf.Transpose' has the axis 5 in '%pair', but with 2 dimensions that must be from -2 to 1 [shape-argument]
  %2 = "tf.Slice"(%x, %ones, %pair) : (tensor<4x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
//> 47: error at «4»: 'tf.Slice' takes 5 elements from index 1 of dimension 0 of '%x', which has 4 [shape-clash]
  %3 = "tf.Tile"(%x, %pair) : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<?x?xf32>
//> 22: error at «%pair»: 'tf.Tile' needs each element of '%pair' to be at least 0, but has -1 [shape-argument]
  %4:3 = "tf.Split"(%zero, %x) : (tensor<i32>, tensor<4x6xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
//> 55: error at «4»: 'tf.Split' cannot cut dimension 0 of '%x', of size 4, into 3 equal parts [shape-clash]
  %5 = "tf.ConcatV2"(%x, %y, %zero) : (tensor<4x6xf32>, tensor<5x7xf32>, tensor<i32>) -> tensor<*xf32>
//> 66: error at «7»: 'tf.ConcatV2' lines up dimension 1 of '%x' and dimension 1 of '%y', but their sizes are 6 and 7 [shape-clash]
  %6 = "tf.Shape"(%x) : (tensor<4x6xf32>) -> tensor<3xi32>
//> 53: error at «3»: 'tf.Shape' gives '%6' the shape 2, but its type says 3 [shape-result]
  return
}
