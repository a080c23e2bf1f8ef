func.func @inner_sizes(%a: tensor<2x3xf32>, %b: tensor<4x2xf32>, %c: tensor<2x2xf32>) {
  %0 = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<4x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
//> 59: error at «4»: 'linalg.matmul' sums over dimension 1 of '%a' and dimension 0 of '%b', but their sizes are 3 and 4 [shape-clash]
  return
}

// -----
func.func @windows(%x: memref<4xf32>, %w: memref<3xf32>, %y: memref<3xf32>, %z: memref<1x3x1xf32>) {
  linalg.conv_1d ins(%x, %w : memref<4xf32>, memref<3xf32>) outs(%y : memref<3xf32>)
//> 38: error at «4»: 'linalg.conv_1d' reaches index 4 of dimension 0 of '%x', but its indices run from 0 to 3 [shape-clash]
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>} ins(%z, %w : memref<1x3x1xf32>, memref<3xf32>) outs(%z : memref<1x3x1xf32>)
//> 37: error at «dense<1> : tensor<2xi64>»: 'linalg.pooling_nwc_sum' needs 'strides' to be dense<…> : tensor<1xi64>, but it is 'dense<1> : tensor<2xi64>' [attribute-constraint]
  return
}

// -----
func.func @operands(%v: memref<3xf32>, %i: memref<3xindex>, %d: f64, %m: memref<3x3xf32>, %t: tensor<3xf32>) {
  linalg.dot ins(%v : memref<3xf32>) outs(%v : memref<3xf32>)
//> 3: error at «linalg.dot»: 'linalg.dot' needs 2 operands in 'ins' and 1 in 'outs', but has 1 and 1 [operand-count]
  linalg.add ins(%i, %i : memref<3xindex>, memref<3xindex>) outs(%i : memref<3xindex>)
//> 3: error at «linalg.add»: 'linalg.add' cannot compute 'add' on elements of the type 'index' [linalg-elements]
  linalg.fill ins(%d : f64) outs(%v : memref<3xf32>)
//> 3: error at «linalg.fill»: 'linalg.fill' gives elements of the type 'f64', but its output holds 'f32' [linalg-elements]
  linalg.fill ins(%v : memref<3xf32>) outs(%v : memref<3xf32>)
//> 19: error at «%v»: 'linalg.fill' needs a scalar to fill its output with; 'linalg.copy' takes a tensor or a memref [linalg-operands]
  linalg.exp ins(%v : memref<3xf32>) outs(%m : memref<3x3xf32>)
//> 23: error at «memref<3xf32>»: 'linalg.exp' needs '%v' to have 2 dimensions, but its shape is 3 [shape-rank]
  linalg.exp ins(%t : tensor<3xf32>) outs(%t : tensor<3xf32>)
//> 3: error at «linalg.exp»: 'linalg.exp' gives a new value for each tensor in 'outs', so it needs 1 result, but has 0 [linalg-results]
  %0 = linalg.exp ins(%t : tensor<3xf32>) outs(%t : tensor<3xf32>) -> tensor<?xf32>
//> 3: error at «%0»: 'linalg.exp' has type 'tensor<?xf32>' for result #0, but output #0 has type 'tensor<3xf32>' [linalg-results]
  return
}

// -----
func.func @lists(%m: memref<2x3xf32>, %v: memref<2xf32>, %open: memref<?x2xf32>) {
  linalg.transpose ins(%m : memref<2x3xf32>) outs(%m : memref<2x3xf32>) permutation = [1, 1]
//> 87: error at «[1, 1]»: 'linalg.transpose' has 1 in 'permutation' twice [shape-argument]
  linalg.transpose ins(%m : memref<2x3xf32>) outs(%open : memref<?x2xf32>) permutation = [1, 0]
//> 51: error at «%open»: 'linalg.transpose' lines up dimension 1 of '%m' and dimension 0 of '%open', so both sizes must be '?' or neither [shape-clash]
  linalg.reduce { arith.addf } ins(%m : memref<2x3xf32>) outs(%v : memref<2xf32>) dimensions = [0]
//> 75: error at «2»: 'linalg.reduce' lines up dimension 1 of '%m' and dimension 0 of '%v', but their sizes are 3 and 2 [shape-clash]
  linalg.broadcast ins(%v : memref<2xf32>) outs(%m : memref<2x3xf32>) dimensions = [2]
//> 84: error at «[2]»: 'linalg.broadcast' has 2 in 'dimensions', but '%m' has 2 dimensions, which count from 0 [shape-argument]
  return
}

// -----
#mk = affine_map<(m, n, k) -> (m, k)>
#mn = affine_map<(m, n, k) -> (m, n)>
func.func @given_maps(%m: memref<2x2xf32>) {
  linalg.matmul indexing_maps = [#mk, #mn, #mn] ins(%m, %m : memref<2x2xf32>, memref<2x2xf32>) outs(%m : memref<2x2xf32>)
//> 33: error at «[#mk, #mn, #mn]»: 'linalg.matmul' has 'affine_map<(d0, d1, d2) -> (d0, d1)>' for operand #1, but can only transpose or broadcast its usual 'affine_map<(d0, d1, d2) -> (d2, d1)>'; 'linalg.contract' takes any maps [linalg-maps]
  linalg.contract indexing_maps = [#mk, #mn, #mn] ins(%m, %m : memref<2x2xf32>, memref<2x2xf32>) outs(%m : memref<2x2xf32>)
//> 35: error at «[#mk, #mn, #mn]»: 'linalg.contract' sums over loop d2, so the maps of both inputs must have it [linalg-maps]
  return
}

// -----
func.func @body(%v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>], iterator_types = ["parallel", "parallel"]} outs(%v : memref<4xf32>) {
//> 35: error at «[affine_map<(i, j) -> (i + j)>]»: 'linalg.generic' cannot tell how far loop d0 runs, because no map has 'd0' alone as an index [linalg-maps]
  ^bb0(%old: f32):
    %i = linalg.index 2 : index
//> 23: error at «2»: 'linalg.index' asks for the index of loop 2, but the op around it has 2 loops, counted from 0 [linalg-maps]
    linalg.yield %i : index
//> 18: error at «%i»: 'linalg.yield' has type 'index' for operand #0, but output element #0 of the op around it has type 'f32' [yield-mismatch]
  }
  %i = linalg.index 0 : index
//> 8: error at «linalg.index»: 'linalg.index' must stand directly in the body of an op such as 'linalg.generic', but is in 'func.func' [wrong-parent]
  return
}
