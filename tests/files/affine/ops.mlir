func.func @loops(%n: index, %m: index, %x: f32) {
  %r:2 = affine.for %i = max affine_map<(d0)[s0] -> (d0, s0)>(%n)[%m] to %n step 2 iter_args(%a = %x, %b = %x) -> (f32, f32) {
    affine.for %j = -2 to min affine_map<(d0) -> (d0 + 4, 9)>(%i) {
    } {note}
    %q = affine.if affine_set<(d0)[s0] : (d0 >= s0, d0 mod 2 == 0)>(%i)[%n] -> f32 {
      affine.yield %a : f32
    } else {
      affine.yield %b : f32
    }
    affine.if affine_set<() : (1 >= 0)>() {
    }
    affine.yield %q, %a : f32, f32
  }
  return
}

//= #map = affine_map<(d0)[s0] -> (d0, s0)>
//= #map1 = affine_map<(d0) -> (d0 + 4, 9)>
//= #set = affine_set<(d0)[s0] : (d0 - s0 >= 0, d0 mod 2 == 0)>
//= #set1 = affine_set<() : (1 >= 0)>
//= module {
//=   func.func @loops(%arg0: index, %arg1: index, %arg2: f32) {
//=     %0:2 = affine.for %arg3 = max #map(%arg0)[%arg1] to %arg0 step 2 iter_args(%arg4 = %arg2, %arg5 = %arg2) -> (f32, f32) {
//=       affine.for %arg6 = -2 to min #map1(%arg3) {
//=       } {note}
//=       %1 = affine.if #set(%arg3)[%arg0] -> f32 {
//=         affine.yield %arg4 : f32
//=       } else {
//=         affine.yield %arg5 : f32
//=       }
//=       affine.if #set1() {
//=       }
//=       affine.yield %1, %arg4 : f32, f32
//=     }
//=     return
//=   }
//= }

// -----

func.func @accesses(%a: memref<8x8xf32>, %cell: memref<f32>, %n: index, %m: index) {
  affine.for %i = 0 to 4 {
    %v = affine.load %a[symbol(%n) + %i, -%i * 2 + %m + symbol(%m) - 1] {note} : memref<8x8xf32>
    affine.store %v, %a[%m - %m, (%i + 1) floordiv 2] : memref<8x8xf32>
    affine.store %v, %cell[] : memref<f32>
    affine.prefetch %a[%i, %i + 9], write, locality<3>, data : memref<8x8xf32>
    %w = affine.vector_load %a[%i, %i] : memref<8x8xf32>, vector<2x2xf32>
    affine.vector_store %w, %a[%i, 0] : memref<8x8xf32>, vector<2x2xf32>
  }
  return
}

//= module {
//=   func.func @accesses(%arg0: memref<8x8xf32>, %arg1: memref<f32>, %arg2: index, %arg3: index) {
//=     affine.for %arg4 = 0 to 4 {
//=       %0 = affine.load %arg0[%arg4 + symbol(%arg2), %arg4 * -2 + %arg3 + %arg3 - 1] {note} : memref<8x8xf32>
//=       affine.store %0, %arg0[0, (%arg4 + 1) floordiv 2] : memref<8x8xf32>
//=       affine.store %0, %arg1[] : memref<f32>
//=       affine.prefetch %arg0[%arg4, %arg4 + 9], write, locality<3>, data : memref<8x8xf32>
//=       %1 = affine.vector_load %arg0[%arg4, %arg4] : memref<8x8xf32>, vector<2x2xf32>
//=       affine.vector_store %1, %arg0[%arg4, 0] : memref<8x8xf32>, vector<2x2xf32>
//=     }
//=     return
//=   }
//= }

// -----

func.func @parallel(%n: index, %m: index, %x: f32, %k: i32) {
  %p:2 = affine.parallel (%i, %j) = (max(%n, 0, symbol(%m)), %m) to (min(%m, %n + %m), 10) step (2, 1) reduce ("addf", "ori") -> (f32, i32) {
    affine.parallel (%l) = (%i) to (%j + symbol(%n)) {
    }
    affine.yield %x, %k : f32, i32
  }
  return
}

//= module {
//=   func.func @parallel(%arg0: index, %arg1: index, %arg2: f32, %arg3: i32) {
//=     %0:2 = affine.parallel (%arg4, %arg5) = (max(%arg0, 0, symbol(%arg1)), %arg1) to (min(%arg1, %arg1 + %arg0), 10) step (2, 1) reduce ("addf", "ori") -> (f32, i32) {
//=       affine.parallel (%arg6) = (%arg4) to (%arg5 + symbol(%arg0)) {
//=       }
//=       affine.yield %arg2, %arg3 : f32, i32
//=     }
//=     return
//=   }
//= }

// -----

func.func @indices(%n: index, %m: index) {
  %d:3 = affine.delinearize_index %n into (%m, 4) : index, index, index
  %l = affine.linearize_index disjoint [%d#0, %m] by (%m, 4) : index
  %k = affine.linearize_index [%n, %m] by (4) : index
  %least = affine.min affine_map<(d0)[s0] -> (d0, s0)>(%n)[%m]
  %most = affine.max affine_map<(d0)[s0] -> (d0, s0)>(%n, %m)
  %sum = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%least)[%most] {note}
  return
}

//= #map = affine_map<(d0)[s0] -> (d0, s0)>
//= #map1 = affine_map<(d0)[s0] -> (d0 + s0)>
//= module {
//=   func.func @indices(%arg0: index, %arg1: index) {
//=     %0:3 = affine.delinearize_index %arg0 into (%arg1, 4) : index, index, index
//=     %1 = affine.linearize_index disjoint [%0#0, %arg1] by (%arg1, 4) : index
//=     %2 = affine.linearize_index [%arg0, %arg1] by (4) : index
//=     %3 = affine.min #map(%arg0)[%arg1]
//=     %4 = affine.max #map(%arg0)[%arg1]
//=     %5 = affine.apply #map1(%3)[%4] {note}
//=     return
//=   }
//= }

// -----

// What an op with no effects computes from symbols is a symbol, even inside a loop.
func.func @symbols(%a: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %half = arith.divsi %n, %c2 : index
    %size = memref.dim %a, %c0 : memref<?xf32>
    %own = memref.alloc(%half) : memref<?xf32>
    %ownSize = memref.dim %own, %c0 : memref<?xf32>
    %least = affine.min affine_map<()[s0, s1] -> (s0, s1)>()[%size, %ownSize]
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %d:2 = affine.delinearize_index %next into (2, 3) : index, index
    affine.for %j = %half to %least {
      %x = affine.load %a[%d#1 + %j] : memref<?xf32>
    }
  }
  return
}

//= #map = affine_map<()[s0, s1] -> (s0, s1)>
//= #map1 = affine_map<(d0) -> (d0 + 1)>
//= module {
//=   func.func @symbols(%arg0: memref<?xf32>, %arg1: index) {
//=     affine.for %arg2 = 0 to 4 {
//=       %c2 = arith.constant 2 : index
//=       %c0 = arith.constant 0 : index
//=       %0 = arith.divsi %arg1, %c2 : index
//=       %dim = memref.dim %arg0, %c0 : memref<?xf32>
//=       %alloc = memref.alloc(%0) : memref<?xf32>
//=       %dim_0 = memref.dim %alloc, %c0 : memref<?xf32>
//=       %1 = affine.min #map()[%dim, %dim_0]
//=       %2 = affine.apply #map1(%arg2)
//=       %3:2 = affine.delinearize_index %2 into (2, 3) : index, index
//=       affine.for %arg3 = %0 to %1 {
//=         %4 = affine.load %arg0[%3#1 + %arg3] : memref<?xf32>
//=       }
//=     }
//=     return
//=   }
//= }

// -----

func.func @surely_wrong(%a: memref<4x?xf32>, %n: index) {
  %x = affine.load %a[4, -1] : memref<4x?xf32>
//> 22: warning at «[4, -1]»: 'affine.load' has the subscript 4, which is outside dimension 0 of 'memref<4x?xf32>' [constant-out-of-bounds]
//> 22: warning at «[4, -1]»: 'affine.load' has the subscript -1, which is outside dimension 1 of 'memref<4x?xf32>' [constant-out-of-bounds]
  affine.for %i = 0 to 4 step 0 {
//> 31: warning at «0»: 'affine.for' has a step of 0, so its counter never rises to the upper bound [loop-step]
  }
  affine.parallel (%i) = (0) to (4) step (-1) {
//> 37: warning at «step (-1)»: 'affine.parallel' has a step of -1, so its counter never rises to the upper bound [loop-step]
  }
  %l = affine.linearize_index [%n, %n] by (0) : index
//> 43: warning at «(0)»: 'affine.linearize_index' needs positive sizes, but has 0 [affine-basis]
  return
}

//= module {
//=   func.func @surely_wrong(%arg0: memref<4x?xf32>, %arg1: index) {
//=     %0 = affine.load %arg0[4, -1] : memref<4x?xf32>
//=     affine.for %arg2 = 0 to 4 step 0 {
//=     }
//=     affine.parallel (%arg2) = (0) to (4) step (-1) {
//=     }
//=     %1 = affine.linearize_index [%arg1, %arg1] by (0) : index
//=     return
//=   }
//= }
