// passes: convert-linalg-to-loops
func.func @f(%x: memref<?xf32>, %w: memref<3xf32>, %y: memref<?xf32>, %t: tensor<2xf32>) -> tensor<2xf32> {
  linalg.conv_1d ins(%x, %w : memref<?xf32>, memref<3xf32>) outs(%y : memref<?xf32>)
  %0 = linalg.exp ins(%t : tensor<2xf32>) outs(%t : tensor<2xf32>) -> tensor<2xf32>
//> 8: note at «linalg.exp»: 'convert-linalg-to-loops' leaves 'linalg.exp' as it is: it works on tensors, and loops need memory to load from and store to; run 'one-shot-bufferize' first [left-alone]
  return %0 : tensor<2xf32>
}

//= #map = affine_map<(d0, d1) -> (d0 + d1)>
//= module {
//=   func.func @f(%arg0: memref<?xf32>, %arg1: memref<3xf32>, %arg2: memref<?xf32>, %arg3: tensor<2xf32>) -> tensor<2xf32> {
//=     %c3 = arith.constant 3 : index
//=     %c1 = arith.constant 1 : index
//=     %c0 = arith.constant 0 : index
//=     %dim = memref.dim %arg2, %c0 : memref<?xf32>
//=     scf.for %arg4 = %c0 to %dim step %c1 {
//=       scf.for %arg5 = %c0 to %c3 step %c1 {
//=         %1 = affine.apply #map(%arg4, %arg5)
//=         %2 = memref.load %arg0[%1] : memref<?xf32>
//=         %3 = memref.load %arg1[%arg5] : memref<3xf32>
//=         %4 = memref.load %arg2[%arg4] : memref<?xf32>
//=         %5 = arith.mulf %2, %3 : f32
//=         %6 = arith.addf %4, %5 : f32
//=         memref.store %6, %arg2[%arg4] : memref<?xf32>
//=       }
//=     }
//=     %0 = linalg.exp ins(%arg3 : tensor<2xf32>) outs(%arg3 : tensor<2xf32>) -> tensor<2xf32>
//=     return %0 : tensor<2xf32>
//=   }
//= }

// -----
// passes: convert-linalg-to-affine-loops
func.func @f(%one: f32, %y: memref<?x2xf32>, %n: index) {
  linalg.fill ins(%one : f32) outs(%y : memref<?x2xf32>)
  scf.for %i = %n to %n step %n {
    %growing = memref.alloc(%i) : memref<?xf32>
    linalg.fill ins(%one : f32) outs(%growing : memref<?xf32>)
//> 5: note at «linalg.fill»: 'convert-linalg-to-affine-loops' leaves 'linalg.fill' as it is: the size of a loop may change within the function, and an affine bound must not; 'convert-linalg-to-loops' takes any size [left-alone]
  }
  return
}

//= module {
//=   func.func @f(%arg0: f32, %arg1: memref<?x2xf32>, %arg2: index) {
//=     %c0 = arith.constant 0 : index
//=     %dim = memref.dim %arg1, %c0 : memref<?x2xf32>
//=     affine.for %arg3 = 0 to %dim {
//=       affine.for %arg4 = 0 to 2 {
//=         affine.store %arg0, %arg1[%arg3, %arg4] : memref<?x2xf32>
//=       }
//=     }
//=     scf.for %arg3 = %arg2 to %arg2 step %arg2 {
//=       %alloc = memref.alloc(%arg3) : memref<?xf32>
//=       linalg.fill ins(%arg0 : f32) outs(%alloc : memref<?xf32>)
//=     }
//=     return
//=   }
//= }

// -----
// passes: convert-elementwise-to-linalg,linalg-generalize-named-ops,linalg-fuse-elementwise-ops
func.func @f(%x: tensor<2x3xf32>, %bias: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xi1>) {
  %zeros = arith.constant dense<0.0> : tensor<2x3xf32>
  %rows = linalg.broadcast ins(%bias : tensor<3xf32>) outs(%x : tensor<2x3xf32>) dimensions = [0]
  %sum = arith.addf %x, %rows : tensor<2x3xf32>
  %relu = arith.maximumf %sum, %zeros : tensor<2x3xf32>
//> 11: note at «arith.maximumf»: 'linalg-fuse-elementwise-ops' leaves 'linalg.generic' as it is: what it gives is used more than once, and would be computed again for each use [left-alone]
  %same = arith.cmpf oeq, %relu, %x : tensor<2x3xf32>
  return %relu, %same : tensor<2x3xf32>, tensor<2x3xi1>
}

//= #map = affine_map<(d0, d1) -> (d0, d1)>
//= #map1 = affine_map<(d0, d1) -> (d1)>
//= module {
//=   func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xi1>) {
//=     %cst = arith.constant 0.000000e+00 : f32
//=     %0 = tensor.empty() : tensor<2x3xf32>
//=     %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<3xf32>) outs(%0 : tensor<2x3xf32>) {
//=     ^bb0(%in: f32, %in_0: f32, %out: f32):
//=       %4 = arith.addf %in, %in_0 : f32
//=       %5 = arith.maximumf %4, %cst : f32
//=       linalg.yield %5 : f32
//=     } -> tensor<2x3xf32>
//=     %2 = tensor.empty() : tensor<2x3xi1>
//=     %3 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel", "parallel"]} ins(%1, %arg0 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%2 : tensor<2x3xi1>) {
//=     ^bb0(%in: f32, %in_0: f32, %out: i1):
//=       %4 = arith.cmpf oeq, %in, %in_0 : f32
//=       linalg.yield %4 : i1
//=     } -> tensor<2x3xi1>
//=     return %1, %3 : tensor<2x3xf32>, tensor<2x3xi1>
//=   }
//= }

// -----
// passes: cse
func.func @inner_index_is_another(%m: memref<4xindex>, %n: memref<2xindex>) {
  linalg.map outs(%m : memref<4xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.map outs(%n : memref<2xindex>) (%inner: index) {
      %j = linalg.index 0 : index
      linalg.yield %j : index
    }
    linalg.yield %i : index
  }
  return
}

//= module {
//=   func.func @inner_index_is_another(%arg0: memref<4xindex>, %arg1: memref<2xindex>) {
//=     linalg.map outs(%arg0 : memref<4xindex>)
//=       (%init: index) {
//=         %0 = linalg.index 0 : index
//=         linalg.map outs(%arg1 : memref<2xindex>)
//=           (%init_0: index) {
//=             %1 = linalg.index 0 : index
//=             linalg.yield %1 : index
//=           }
//=         linalg.yield %0 : index
//=       }
//=     return
//=   }
//= }

// -----
// passes: stablehlo-legalize-to-linalg
func.func @f(%x: tensor<2x3xf32>, %w: tensor<3x4xf32>, %u: tensor<2xui8>) -> (tensor<2x1xf32>, tensor<2xui8>) {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %2 = stablehlo.reshape %1 : (tensor<2xf32>) -> tensor<2x1xf32>
  %3 = stablehlo.add %u, %u : tensor<2xui8>
//> 8: note at «stablehlo.add»: 'stablehlo-legalize-to-linalg' leaves 'stablehlo.add' as it is: the pass takes only tensors of floats and signless integers, and not 'tensor<2xui8>' [left-alone]
  return %2, %3 : tensor<2x1xf32>, tensor<2xui8>
}

//= #map = affine_map<(d0, d1) -> (d0, d1)>
//= #map1 = affine_map<(d0, d1) -> (d0)>
//= module {
//=   func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<3x4xf32>, %arg2: tensor<2xui8>) -> (tensor<2x1xf32>, tensor<2xui8>) {
//=     %0 = tensor.empty() : tensor<2x4xf32>
//=     %cst = arith.constant 0.000000e+00 : f32
//=     %1 = linalg.fill ins(%cst : f32) outs(%0 : tensor<2x4xf32>) -> tensor<2x4xf32>
//=     %2 = linalg.matmul ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<3x4xf32>) outs(%1 : tensor<2x4xf32>) -> tensor<2x4xf32>
//=     %3 = tensor.empty() : tensor<2xf32>
//=     %cst_0 = arith.constant 0.000000e+00 : f32
//=     %4 = linalg.fill ins(%cst_0 : f32) outs(%3 : tensor<2xf32>) -> tensor<2xf32>
//=     %5 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "reduction"]} ins(%2 : tensor<2x4xf32>) outs(%4 : tensor<2xf32>) {
//=     ^bb0(%in: f32, %out: f32):
//=       %7 = arith.addf %out, %in : f32
//=       linalg.yield %7 : f32
//=     } -> tensor<2xf32>
//=     %expanded = tensor.expand_shape %5 [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
//=     %6 = stablehlo.add %arg2, %arg2 : tensor<2xui8>
//=     return %expanded, %6 : tensor<2x1xf32>, tensor<2xui8>
//=   }
//= }

// -----
// passes: canonicalize
func.func @f(%s: f32, %a: tensor<2x3xf32>, %t: tensor<3x2xf32>, %v: tensor<3xf32>, %big: tensor<2x4x3xf32>, %m: memref<4xf32>)
    -> (tensor<2x3xf32>, tensor<3x2xf32>, tensor<2x4x3xf32>) {
  %there = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%t : tensor<3x2xf32>) permutation = [1, 0]
  %back = linalg.transpose ins(%there : tensor<3x2xf32>) outs(%a : tensor<2x3xf32>) permutation = [1, 0]
  %full = linalg.fill ins(%s : f32) outs(%a : tensor<2x3xf32>) -> tensor<2x3xf32>
  %turned = linalg.transpose ins(%full : tensor<2x3xf32>) outs(%t : tensor<3x2xf32>) permutation = [1, 0]
  %rows = linalg.broadcast ins(%v : tensor<3xf32>) outs(%a : tensor<2x3xf32>) dimensions = [0]
  %planes = linalg.broadcast ins(%rows : tensor<2x3xf32>) outs(%big : tensor<2x4x3xf32>) dimensions = [1]
  linalg.copy ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  %open = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%s : f32) outs(%open : memref<?xf32>)
  return %back, %turned, %planes : tensor<2x3xf32>, tensor<3x2xf32>, tensor<2x4x3xf32>
}

//= module {
//=   func.func @f(%arg0: f32, %arg1: tensor<2x3xf32>, %arg2: tensor<3x2xf32>, %arg3: tensor<3xf32>, %arg4: tensor<2x4x3xf32>, %arg5: memref<4xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>, tensor<2x4x3xf32>) {
//=     %0 = linalg.fill ins(%arg0 : f32) outs(%arg2 : tensor<3x2xf32>) -> tensor<3x2xf32>
//=     %broadcasted = linalg.broadcast ins(%arg3 : tensor<3xf32>) outs(%arg4 : tensor<2x4x3xf32>) dimensions = [0, 1]
//=     linalg.fill ins(%arg0 : f32) outs(%arg5 : memref<4xf32>)
//=     return %arg1, %0, %broadcasted : tensor<2x3xf32>, tensor<3x2xf32>, tensor<2x4x3xf32>
//=   }
//= }
