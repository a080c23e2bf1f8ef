func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %i {
//> 26: error at «%i»: 'affine.for' uses '%i' as a symbol, but it is a counter of 'affine.for'; a symbol is fixed outside all loops [affine-symbol]
    }
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
//> 52: error at «%i»: 'affine.apply' uses '%i' as a symbol, but it is a counter of 'affine.for'; a symbol is fixed outside all loops [affine-symbol]
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %n: index) {
  affine.for %i = 0 to 4 {
    %q = arith.divsi %n, %n : index
    affine.for %j = 0 to %q {
//> 26: error at «%q»: 'affine.for' uses '%q' as a symbol, but it is a result of 'arith.divsi' that may change inside 'affine.for'; a symbol is fixed outside all loops [affine-symbol]
    }
    %s = arith.addi %i, %n : index
    %t = affine.apply affine_map<(d0) -> (d0)>(%s)
    %x = affine.load %a[%t] : memref<4xf32>
//> 25: error at «%t»: 'affine.load' uses '%t' as a dimension, but it is computed from a value that is none; a dimension comes only from the counters of affine loops and from values fixed outside them [affine-dimension]
  }
  return
}

// -----

func.func @f(%a: memref<4xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    affine.if affine_set<(d0) : (d0 >= 0)>(%i) {
//> 44: error at «%i»: 'affine.if' uses '%i' as a dimension, but it is an argument of the body of 'scf.for'; a dimension comes only from the counters of affine loops and from values fixed outside them [affine-dimension]
    }
  }
  %r = affine.for %i = 0 to 4 iter_args(%k = %n) -> index {
    %x = affine.load %a[%k] : memref<4xf32>
//> 25: error at «%k»: 'affine.load' uses '%k' as a dimension, but it is an argument of the body of 'affine.for'; a dimension comes only from the counters of affine loops and from values fixed outside them [affine-dimension]
    affine.yield %k : index
  }
  return
}

// -----

func.func @f(%n: index) {
  affine.for %i = affine_map<(d0) -> (d0, 0)>(%n) to 4 {
//> 19: error at «affine_map<(d0) -> (d0, 0)>»: this bound has 2 results, so it needs 'max' to pick one [affine-result-count]
  }
  affine.for %i = 0 to affine_map<() -> ()>() {
//> 24: error at «affine_map<() -> ()>»: 'affine.for' needs a map with at least one result, but 'affine_map<() -> ()>' has none [affine-result-count]
  }
  return
}

// -----

func.func @f(%n: index) {
  affine.for %i = 4 to 0 step -1 {
//> 31: error at «-1»: 'affine.for' only counts upwards, so its step must be a positive integer [loop-step]
  }
  affine.for %i = 0 to 4 step %n {
//> 31: error at «%n»: the step of 'affine.for' is written as a number; only 'scf.for' takes a value [loop-step]
  }
  return
}

// -----

func.func @f(%n: index) {
  %r = affine.for %i = 0 to 4 iter_args(%k = %n) -> index {
//> 8: error at «affine.for»: 'affine.yield' has 0 operands, but 'affine.for' has 1 result [yield-mismatch]
  }
  %s = affine.if affine_set<(d0) : (d0 >= 0)>(%n) -> index {
//> 8: error at «affine.if»: 'affine.if' has 1 result, so it needs an 'else' for when a constraint does not hold [missing-else]
    affine.yield %n : index
  }
  return
}

// -----

func.func @f(%n: index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%n, %n)
//> 54: error at «(%n, %n)»: 'affine_map<(d0)[s0] -> (d0 + s0)>' takes 1 dimension in '(…)' and 1 symbol in '[…]', but is given 2 and 0 [affine-operand-count]
  %1 = affine.apply affine_map<(d0) -> (d0, d0)>(%n)
//> 21: error at «affine_map<(d0) -> (d0, d0)>»: 'affine.apply' gives one index, but its map has 2 results; apply a map for each [affine-result-count]
  %2 = affine.min affine_map<(d0, d1) -> (d0, d1)>(%n)
//> 19: error at «affine_map<(d0, d1) -> (d0, d1)>»: 'affine.min' has 1 value, but 'affine_map<(d0, d1) -> (d0, d1)>' takes 2 dimensions and 0 symbols, and each needs one [affine-operand-count]
  return
}

// -----

func.func @f(%a: memref<4xf32>, %n: index) {
  %0 = affine.load %a[%n, %n] : memref<4xf32>
//> 22: error at «[%n, %n]»: 'affine.load' has 2 subscripts, but 'memref<4xf32>' has 1 dimension, and each needs one [indices-for-rank]
  %1 = affine.load %a[%n * %n] : memref<4xf32>
//> 23: error at «%n * %n»: both sides of '*' hold a dimension; expected only constants and symbols on one of them [affine-not-affine]
  %2 = affine.load %a[n] : memref<4xf32>
//> 23: error at «n»: expected a value such as '%i', 'symbol(%n)', an integer or '(', but found 'n' [syntax]
  %3 = affine.vector_load %a[0] : memref<4xf32>, vector<2xi32>
//> 8: error at «affine.vector_load»: 'affine.vector_load' loads 'i32', but the elements of 'memref<4xf32>' are 'f32' [type-mismatch]
  affine.prefetch %a[0], read, locality<4>, data : memref<4xf32>
//> 41: error at «4»: 'affine.prefetch' needs 'localityHint' to be an integer of type 'i32', from 0 to 3, but it is '4 : i32' [attribute-constraint]
  return
}

// -----

func.func @f(%k: i32) {
  affine.parallel (%i, %j) = (0) to (4, 4) {
//> 3: error at «affine.parallel»: 'affine.parallel' has 2 counters, but 1 lower bound, 2 upper bounds and 2 steps [loop-bounds]
  }
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 {
//> 42: error at «reduce ("maxs")»: 'affine.parallel' reduces a result of type 'i32' with "maxs", which takes only signed integers such as 'si32' [affine-reduction]
    affine.yield %k : i32
  }
  %1 = affine.parallel (%i) = (0) to (4) -> i32 {
//> 8: error at «affine.parallel»: 'affine.parallel' needs a reduction for each result, but has 0 reductions and 1 result [affine-reduction]
    affine.yield %k : i32
  }
  return
}

// -----

func.func @f(%n: index) {
  %0:2 = affine.delinearize_index %n into (2, 0) : index, index
//> 43: error at «(2, 0)»: 'affine.delinearize_index' needs positive sizes, but has 0 [affine-basis]
  %1 = affine.linearize_index [%n, %n, %n] by (2) : index
//> 47: error at «(2)»: 'affine.linearize_index' has 3 indices but 1 size; only the first index may go without a size [affine-basis]
  return
}
