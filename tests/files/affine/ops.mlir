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

// -----

func.func @parallel(%n: index, %m: index, %x: f32, %k: i32) {
  %p:2 = affine.parallel (%i, %j) = (max(%n, 0, symbol(%m)), %m) to (min(%m, %n + %m), 10) step (2, 1) reduce ("addf", "ori") -> (f32, i32) {
    affine.parallel (%l) = (%i) to (%j + symbol(%n)) {
    }
    affine.yield %x, %k : f32, i32
  }
  return
}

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

// -----

func.func @surely_wrong(%a: memref<4x?xf32>, %n: index) {
  %x = affine.load %a[4, -1] : memref<4x?xf32>
  affine.for %i = 0 to 4 step 0 {
  }
  affine.parallel (%i) = (0) to (4) step (-1) {
  }
  %l = affine.linearize_index [%n, %n] by (0) : index
  return
}
