func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %i {
    }
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %q = arith.divsi %n, %n : index
    affine.for %j = 0 to %q {
    }
    %s = arith.addi %i, %n : index
    %t = affine.apply affine_map<(d0) -> (d0)>(%s)
    %x = affine.load %a[%t] : memref<4xf32>
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    affine.if affine_set<(d0) : (d0 >= 0)>(%i) {
    }
  }
  %r = affine.for %i = 0 to 4 iter_args(%k = %n) -> index {
    %x = affine.load %a[%k] : memref<4xf32>
    affine.yield %k : index
  }
  return
}

// -----

func.func @f(%n: index) {
  affine.for %i = affine_map<(d0) -> (d0, 0)>(%n) to 4 {
  }
  affine.for %i = 0 to affine_map<() -> ()>() {
  }
  return
}

// -----

func.func @f(%n: index) {
  affine.for %i = 4 to 0 step -1 {
  }
  affine.for %i = 0 to 4 step %n {
  }
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.for %i = 0 to 4 iter_args(%k = %n) -> index {
  }
  %s = affine.if affine_set<(d0) : (d0 >= 0)>(%n) -> index {
    affine.yield %n : index
  }
  return
}

// -----

func.func @f(%n: index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%n, %n)
  %1 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
  %2 = affine.min affine_map<(d0, d1) -> (d0, d1)>(%n)
  return
}

// -----

func.func @f(%a: memref<4xf32>, %n: index) {
  %0 = affine.load %a[%n, %n] : memref<4xf32>
  %1 = affine.load %a[%n * %n] : memref<4xf32>
  %2 = affine.load %a[n] : memref<4xf32>
  %3 = affine.vector_load %a[0] : memref<4xf32>, vector<2xi32>
  affine.prefetch %a[0], read, locality<4>, data : memref<4xf32>
  return
}

// -----

func.func @f(%k: i32) {
  affine.parallel (%i, %j) = (0) to (4, 4) {
  }
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 {
    affine.yield %k : i32
  }
  %1 = affine.parallel (%i) = (0) to (4) -> i32 {
    affine.yield %k : i32
  }
  return
}

// -----

func.func @f(%n: index) {
  %0:2 = affine.delinearize_index %n into (2, 0) : index, index
  %1 = affine.linearize_index [%n, %n, %n] by (2) : index
  return
}
