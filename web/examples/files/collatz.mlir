// Halve an even number. Triple an odd one, and
// add 1. How many turns until it is 1?
//
// No value ever changes: a branch passes new ones
// to the arguments of ^loop. From 0 it never ends.
func.func @collatz(%start: i32) -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  cf.br ^loop(%start, %c0 : i32, i32)

^loop(%n: i32, %turns: i32):
  %done = arith.cmpi eq, %n, %c1 : i32
  cf.cond_br %done, ^exit, ^body

^body:
  %next = func.call @next(%n) : (i32) -> i32
  %more = arith.addi %turns, %c1 : i32
  cf.br ^loop(%next, %more : i32, i32)

^exit:
  return %turns : i32
}

func.func private @next(%n: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %odd = arith.trunci %n : i32 to i1
  %next = scf.if %odd -> i32 {
    %triple = arith.muli %n, %c3 : i32
    %up = arith.addi %triple, %c1 : i32
    scf.yield %up : i32
  } else {
    %half = arith.shrui %n, %c1 : i32
    scf.yield %half : i32
  }
  return %next : i32
}
