// passes: affine-loop-unroll{unroll-factor=2}
func.func @rest(%a: memref<?xf32>, %zero: f32, %n: index) -> (f32, f32) {
  %odd = affine.for %i = 1 to 6 iter_args(%sum = %zero) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    %next = arith.addf %sum, %x : f32
    affine.yield %next : f32
  }
  // %n may be below 3, and then the loop for the rest must not turn.
  %unknown = affine.for %i = 3 to %n iter_args(%sum = %zero) -> f32 {
    %x = affine.load %a[%i] : memref<?xf32>
    affine.yield %x : f32
  }
  return %odd, %unknown : f32, f32
}

//= #map = affine_map<(d0) -> (d0 + 1)>
//= #map1 = affine_map<()[s0] -> (((s0 - 3) floordiv 2) * 2 + 3)>
//= #map2 = affine_map<()[s0] -> (((s0 - 3) floordiv 2) * 2 + 3, 3)>
//= module {
//=   func.func @rest(%arg0: memref<?xf32>, %arg1: f32, %arg2: index) -> (f32, f32) {
//=     %0 = affine.for %arg3 = 1 to 5 step 2 iter_args(%arg4 = %arg1) -> (f32) {
//=       %5 = affine.load %arg0[%arg3] : memref<?xf32>
//=       %6 = arith.addf %arg4, %5 : f32
//=       %7 = affine.apply #map(%arg3)
//=       %8 = affine.load %arg0[%7] : memref<?xf32>
//=       %9 = arith.addf %6, %8 : f32
//=       affine.yield %9 : f32
//=     }
//=     %c5 = arith.constant 5 : index
//=     %1 = affine.load %arg0[%c5] : memref<?xf32>
//=     %2 = arith.addf %0, %1 : f32
//=     %3 = affine.for %arg3 = 3 to #map1()[%arg2] step 2 iter_args(%arg4 = %arg1) -> (f32) {
//=       %5 = affine.load %arg0[%arg3] : memref<?xf32>
//=       %6 = affine.apply #map(%arg3)
//=       %7 = affine.load %arg0[%6] : memref<?xf32>
//=       affine.yield %7 : f32
//=     }
//=     %4 = affine.for %arg3 = max #map2()[%arg2] to %arg2 iter_args(%arg4 = %3) -> (f32) {
//=       %5 = affine.load %arg0[%arg3] : memref<?xf32>
//=       affine.yield %5 : f32
//=     }
//=     return %2, %4 : f32, f32
//=   }
//= }

// -----

// passes: affine-loop-unroll{unroll-factor=-1}
func.func @fully(%a: memref<?xindex>, %n: index) {
  affine.for %i = 0 to 8 step 2 {
//> 3: note at «affine.for»: 'affine-loop-unroll' leaves 'affine.for' as it is: it holds other loops, and only the innermost are unrolled [left-alone]
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to affine_map<(d0) -> (d0 + 2)>(%i) {
      affine.store %i, %a[%j] : memref<?xindex>
    }
  }
  affine.for %i = 0 to %n {
//> 3: note at «affine.for»: 'affine-loop-unroll' leaves 'affine.for' as it is: the number of its turns is not a constant [left-alone]
    affine.store %i, %a[%i] : memref<?xindex>
  }
  affine.for %i = 0 to 1000000000000 {
//> 3: note at «affine.for»: 'affine-loop-unroll' leaves 'affine.for' as it is: one pass may copy at most 200000 ops [limit-growth]
    affine.store %i, %a[%i] : memref<?xindex>
  }
  return
}

//= #map = affine_map<(d0) -> (d0 + 1)>
//= module {
//=   func.func @fully(%arg0: memref<?xindex>, %arg1: index) {
//=     affine.for %arg2 = 0 to 8 step 2 {
//=       affine.store %arg2, %arg0[%arg2] : memref<?xindex>
//=       %0 = affine.apply #map(%arg2)
//=       affine.store %arg2, %arg0[%0] : memref<?xindex>
//=     }
//=     affine.for %arg2 = 0 to %arg1 {
//=       affine.store %arg2, %arg0[%arg2] : memref<?xindex>
//=     }
//=     affine.for %arg2 = 0 to 1000000000000 {
//=       affine.store %arg2, %arg0[%arg2] : memref<?xindex>
//=     }
//=     return
//=   }
//= }
