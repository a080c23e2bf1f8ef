func.func @conditionals(%c: i1, %i: index, %x: f32) {
  %0 = scf.if %c -> f32 {
//> 8: error at «scf.if»: 'scf.if' has 1 result, so it needs an 'else' for when the condition is false [missing-else]
    scf.yield %c : i1
//> 15: error at «%c»: 'scf.if' has type 'i1' for yielded value #0, but result #0 has type 'f32' [yield-mismatch]
  }
  scf.execute_region {
    scf.yield %x : f32
//> 15: error at «%x»: 'scf.execute_region' has 1 yielded value, but 0 results [yield-mismatch]
  }
  scf.index_switch %i
  case 3 {
    scf.yield
  }
  case 3 {
//> 10: error at «{»: 'scf.index_switch' has a second case for 3 [duplicate-case]
    scf.yield
  }
  default {}
  scf.yield
//> 3: error at «scf.yield»: 'scf.yield' must stand directly in 'scf.execute_region' or 'scf.for' or 'scf.if' or 'scf.index_switch' or 'scf.while', but is in 'func.func' [wrong-parent]
}

// -----

func.func @for(%i: index, %x: f32) {
  %0 = scf.for %k = %i to %i step %i iter_args(%sum = %x) -> f32 {}
//> 8: error at «scf.for»: 'scf.for' has 0 yielded values, but 1 result [yield-mismatch]
  %1 = scf.for %k = %i to %i step %i iter_args(%a = %x, %b = %x) -> f32 {
//> 8: error at «scf.for»: 'scf.for' starts with 2 values, but lists 1 type [loop-carried-values]
    scf.yield %a, %b : f32, f32
  }
  "scf.for"(%i, %i, %i) ({
  ^body(%k: i32):
//> 9: error at «%k»: 'scf.for' has type 'i32' for argument #0 of its body, but loop variable #0 has type 'index' [entry-arguments]
    scf.yield
  }) : (index, index, index) -> ()
  "scf.for"(%i, %i, %i, %x) ({
//> 25: error at «%x»: 'scf.for' has 1 initial value, but 0 results [loop-carried-values]
  ^body(%k: index, %a: f32):
    scf.yield %a : f32
  }) : (index, index, index, f32) -> ()
  return
}

// -----

func.func @bound_from_inside(%i: index) {
  scf.for %k = %i to %end step %i {
//> 22: error at «%end»: '%end' is not defined here [undefined-value]
    %end = arith.constant 8 : index
  }
  return
}

// -----

func.func @while(%c: i1, %x: f32) {
  scf.while : () -> () {
    scf.yield
//> 5: error at «scf.yield»: 'scf.while' must end its first region with 'scf.condition', but found 'scf.yield' [wrong-terminator]
  } do {
    scf.condition(%c)
//> 5: error at «scf.condition»: 'scf.while' must end its 'do' region with 'scf.yield', but found 'scf.condition' [wrong-terminator]
  }
  %0 = scf.while (%y = %x) : (f32) -> f32 {
//> 8: error at «scf.while»: 'scf.while' has 0 arguments in its 'do' region, but its 'scf.condition' has 1 value [entry-arguments]
    scf.condition(%c) %y : f32
  } do {
    scf.yield
//> 5: error at «scf.yield»: 'scf.while' has 0 yielded values, but 1 loop variable [yield-mismatch]
  }
  scf.while : () -> () {
    scf.condition(%c) %x : f32
//> 23: error at «%x»: 'scf.while' has 1 value in its 'scf.condition', but 0 results [yield-mismatch]
  } do {
    scf.yield
  }
  return
}

// -----

func.func @parallel(%i: index, %x: f32) {
  %back = arith.constant -1 : index
  scf.parallel (%k) = (%i) to (%i) step (%back) {}
//> 42: error at «%back»: 'scf.parallel' needs positive steps, but this one is -1 [loop-step]
  scf.parallel (%j, %k) = (%i, %i) to (%i) step (%i, %i) {
//> 39: error at «(%i)»: this list has 1 value, but the loop has 2 counters [loop-bounds]
  }
  %0 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {}
//> 8: error at «scf.parallel»: 'scf.parallel' has 1 result, but its 'scf.reduce' has 0 regions [reduction-shape]
  %1 = scf.parallel (%k) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^combine(%a: f32):
//> 5: error at «^combine»: 'scf.reduce' has 1 argument in its region, but the reduction has 2 inputs [entry-arguments]
      scf.reduce.return %k : index
//> 25: error at «%k»: 'scf.reduce.return' has type 'index' for operand #0, but input #0 of the reduction has type 'f32' [yield-mismatch]
    }
  }
  %2 = "scf.parallel"(%i, %i, %i, %i, %i) <{operandSegmentSizes = array<i32: 2, 1, 1, 1>}> ({
//> 8: warning at «"scf.parallel"»: 'scf.parallel' has 1 step, but 2 lower and 1 upper bounds [loop-bounds]
//> 39: warning at «%i»: 'scf.parallel' starts result #0, of type 'f32', from a value of type 'index' [loop-carried-values]
  ^body(%k: index):
    scf.reduce
//> 5: error at «scf.reduce»: 'scf.parallel' has 1 result, but its 'scf.reduce' has 0 regions [reduction-shape]
  }) : (index, index, index, index, index) -> f32
  scf.forall (%j, %k) in (2, 2) {} {mapping = [#gpu.thread<x>]}
//> 47: error at «[#gpu.thread<x>]»: 'scf.forall' has 2 counters, but 'mapping' names 1 processor [loop-bounds]
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: -9223372036854775808>, staticStep = array<i64>}> ({
//> 119: error at «array<i64: -9223372036854775808>»: 'scf.forall' leaves 1 value of 'staticUpperBound' to operands, but has 0 [loop-bounds]
//> 166: error at «array<i64>»: 'scf.forall' has 1 counter, but 'staticStep' has 0 values [loop-bounds]
  ^body(%k: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

// A terminator that could not be read raises nothing more at the op around it.
func.func @broken(%i: index, %x: f32) {
  %0 = scf.for %k = %i to %i step %i iter_args(%sum = %x) -> f32 {
    scf.yield %sum f32
//> 20: error at «f32»: expected ':' before the type, but found 'f32' [syntax]
  }
  return
}
