func.func @products(%a: tensor<3x2xf32>, %b: tensor<3x4xf32>, %c: tensor<2x4xf32>, %v: tensor<3xf32>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<3x2xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) {note} -> tensor<2x4xf32>
  %1 = linalg.contract indexing_maps = [affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%v, %b : tensor<3xf32>, tensor<3x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%v : tensor<3xf32>) outs(%v : tensor<3xf32>) -> tensor<3xf32>
  %3 = linalg.softmax dimension(0) ins(%v : tensor<3xf32>) outs(%v : tensor<3xf32>) -> tensor<3xf32>
  return
}

//= #map = affine_map<(d0, d1, d2) -> (d2, d0)>
//= #map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
//= #map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
//= #map3 = affine_map<(d0, d1, d2) -> (d2)>
//= module {
//=   func.func @products(%arg0: tensor<3x2xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<2x4xf32>, %arg3: tensor<3xf32>) {
//=     %0 = linalg.matmul indexing_maps = [#map, #map1, #map2] {note} ins(%arg0, %arg1 : tensor<3x2xf32>, tensor<3x4xf32>) outs(%arg2 : tensor<2x4xf32>) -> tensor<2x4xf32>
//=     %1 = linalg.contract indexing_maps = [#map3, #map1, #map2] ins(%arg3, %arg1 : tensor<3xf32>, tensor<3x4xf32>) outs(%arg2 : tensor<2x4xf32>) -> tensor<2x4xf32>
//=     %2 = linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%arg3 : tensor<3xf32>) outs(%arg3 : tensor<3xf32>) -> tensor<3xf32>
//=     %3 = linalg.softmax dimension(0) ins(%arg3 : tensor<3xf32>) outs(%arg3 : tensor<3xf32>) -> tensor<3xf32>
//=     return
//=   }
//= }

// -----
// A body is printed short only if the short form would give it back.
func.func @bodies(%m: tensor<2x3xf32>, %v: tensor<2xf32>, %t: tensor<3x2xf32>) {
  %0 = linalg.reduce ins(%m : tensor<2x3xf32>) outs(%v : tensor<2xf32>) dimensions = [1] (%x: f32, %so_far: f32) {
    %r = arith.mulf %so_far, %x : f32
    linalg.yield %r : f32
  }
  %1 = linalg.map ins(%0, %v : tensor<2xf32>, tensor<2xf32>) outs(%v : tensor<2xf32>) (%x: f32, %y: f32, %old: f32) {
    %r = arith.subf %y, %x : f32
    linalg.yield %r : f32
  }
  %2 = linalg.map { math.sqrt } ins(%1 : tensor<2xf32>) outs(%v : tensor<2xf32>)
  %3 = linalg.broadcast ins(%2 : tensor<2xf32>) outs(%m : tensor<2x3xf32>) dimensions = [1]
  %4 = linalg.transpose ins(%3 : tensor<2x3xf32>) outs(%t : tensor<3x2xf32>) permutation = [1, 0]
  return
}

//= module {
//=   func.func @bodies(%arg0: tensor<2x3xf32>, %arg1: tensor<2xf32>, %arg2: tensor<3x2xf32>) {
//=     %reduced = linalg.reduce { arith.mulf } ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2xf32>) dimensions = [1]
//=     %mapped = linalg.map ins(%reduced, %arg1 : tensor<2xf32>, tensor<2xf32>) outs(%arg1 : tensor<2xf32>)
//=       (%in: f32, %in_1: f32, %init: f32) {
//=         %0 = arith.subf %in_1, %in : f32
//=         linalg.yield %0 : f32
//=       }
//=     %mapped_0 = linalg.map { math.sqrt } ins(%mapped : tensor<2xf32>) outs(%arg1 : tensor<2xf32>)
//=     %broadcasted = linalg.broadcast ins(%mapped_0 : tensor<2xf32>) outs(%arg0 : tensor<2x3xf32>) dimensions = [1]
//=     %transposed = linalg.transpose ins(%broadcasted : tensor<2x3xf32>) outs(%arg2 : tensor<3x2xf32>) permutation = [1, 0]
//=     return
//=   }
//= }

// -----
#traits = {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"], doc = "counts"}
func.func @aliased(%m: memref<?xindex>) {
  linalg.generic #traits outs(%m : memref<?xindex>) attrs = {note} {
  ^bb0(%old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

//= #map = affine_map<(d0) -> (d0)>
//= module {
//=   func.func @aliased(%arg0: memref<?xindex>) {
//=     linalg.generic {doc = "counts", indexing_maps = [#map], iterator_types = ["parallel"]} outs(%arg0 : memref<?xindex>) attrs =  {note} {
//=     ^bb0(%out: index):
//=       %0 = linalg.index 0 : index
//=       linalg.yield %0 : index
//=     }
//=     return
//=   }
//= }

// -----
// print: generic
func.func @hidden_parts(%x: memref<1x9x2xi8>, %window: memref<3xi8>, %y: memref<1x4x2xi32>) {
  linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>}
      ins(%x, %window : memref<1x9x2xi8>, memref<3xi8>) outs(%y : memref<1x4x2xi32>)
  return
}

//= #map = affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3, d2)>
//= #map1 = affine_map<(d0, d1, d2, d3) -> (d3)>
//= #map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>
//= "builtin.module"() ({
//=   "func.func"() <{function_type = (memref<1x9x2xi8>, memref<3xi8>, memref<1x4x2xi32>) -> (), sym_name = "hidden_parts"}> ({
//=   ^bb0(%arg0: memref<1x9x2xi8>, %arg1: memref<3xi8>, %arg2: memref<1x4x2xi32>):
//=     "linalg.pooling_nwc_max_unsigned"(%arg0, %arg1, %arg2) <{operandSegmentSizes = array<i32: 2, 1>, strides = dense<2> : tensor<1xi64>}> ({
//=     ^bb0(%arg3: i8, %arg4: i8, %arg5: i32):
//=       %0 = "arith.extui"(%arg3) : (i8) -> i32
//=       %1 = "arith.maxui"(%arg5, %0) : (i32, i32) -> i32
//=       "linalg.yield"(%1) : (i32) -> ()
//=     }) {linalg.memoized_indexing_maps = [#map, #map1, #map2]} : (memref<1x9x2xi8>, memref<3xi8>, memref<1x4x2xi32>) -> ()
//=     "func.return"() : () -> ()
//=   }) : () -> ()
//= }) : () -> ()

// -----
// MLIR compares no sizes while that of one loop is open.
// print: none
func.func @open_loop(%a: memref<?x3xf32>, %b: memref<4xf32>, %c: memref<?xf32>) {
  linalg.matvec ins(%a, %b : memref<?x3xf32>, memref<4xf32>) outs(%c : memref<?xf32>)
//> 54: warning at «4»: 'linalg.matvec' sums over dimension 1 of '%a' and dimension 0 of '%b', but their sizes are 3 and 4 [shape-clash]
  return
}
