// passes: canonicalize
// Identities hold for integers, but adding 0.0 changes -0.0, and a cast through i8 loses bits.
func.func @arith(%x: i32, %y: i32, %f: f32, %i: index) -> (i32, i32, i1, f32, index) {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %true = arith.constant true
  %zero = arith.constant 0.0 : f32
  %0 = arith.muli %c1, %x : i32
  %1 = arith.addi %0, %c1 : i32
  %2 = arith.subi %c2, %1 : i32
  %3 = arith.subi %x, %y : i32
  %4 = arith.addi %3, %y : i32
  %5 = arith.cmpi slt, %c2, %x : i32
  %6 = arith.xori %5, %true : i1
  %7 = arith.addf %f, %zero : f32
  %8 = arith.index_cast %i : index to i8
  %9 = arith.index_cast %8 : i8 to index
  return %2, %4, %6, %7, %9 : i32, i32, i1, f32, index
}

//= module {
//=   func.func @arith(%arg0: i32, %arg1: i32, %arg2: f32, %arg3: index) -> (i32, i32, i1, f32, index) {
//=     %c2_i32 = arith.constant 2 : i32
//=     %cst = arith.constant 0.000000e+00 : f32
//=     %c1_i32 = arith.constant 1 : i32
//=     %0 = arith.subi %c1_i32, %arg0 : i32
//=     %1 = arith.cmpi sle, %arg0, %c2_i32 : i32
//=     %2 = arith.addf %arg2, %cst : f32
//=     %3 = arith.index_cast %arg3 : index to i8
//=     %4 = arith.index_cast %3 : i8 to index
//=     return %0, %arg0, %1, %2, %4 : i32, i32, i1, f32, index
//=   }
//= }

// -----
// passes: canonicalize
// A loop of one trip, a value that is carried for nothing, and an if that only chooses.
func.func @scf(%x: f32, %y: f32, %n: index, %p: i1) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %once = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %x) -> f32 {
    %0 = arith.mulf %a, %a : f32
    scf.yield %0 : f32
  }
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %once, %same = %y) -> (f32, f32) {
    %0 = arith.addf %a, %same : f32
    scf.yield %0, %same : f32, f32
  }
  %s = scf.if %p -> f32 {
    scf.yield %r#1 : f32
  } else {
    scf.yield %x : f32
  }
  return %r#0, %s : f32, f32
}

//= module {
//=   func.func @scf(%arg0: f32, %arg1: f32, %arg2: index, %arg3: i1) -> (f32, f32) {
//=     %c0 = arith.constant 0 : index
//=     %c1 = arith.constant 1 : index
//=     %0 = arith.mulf %arg0, %arg0 : f32
//=     %1 = scf.for %arg4 = %c0 to %arg2 step %c1 iter_args(%arg5 = %0) -> (f32) {
//=       %3 = arith.addf %arg5, %arg1 : f32
//=       scf.yield %3 : f32
//=     }
//=     %2 = arith.select %arg3, %arg1, %arg0 : f32
//=     return %1, %2 : f32, f32
//=   }
//= }

// -----
// passes: canonicalize
// Two ifs on one condition, the second holding a third.
func.func @ifs(%p: i1, %q: i1) {
  scf.if %p {
  } else {
  }
  scf.if %p {
    scf.if %q {
      "demo.print"(%p) : (i1) -> ()
    }
  }
  return
}

//= module {
//=   func.func @ifs(%arg0: i1, %arg1: i1) {
//=     %0 = arith.andi %arg0, %arg1 : i1
//=     scf.if %0 {
//=       "demo.print"(%arg0) : (i1) -> ()
//=     }
//=     return
//=   }
//= }

// -----
// passes: canonicalize
// A known branch, a block that only jumps on, and a value that goes round a loop unused.
func.func @cf(%x: i32, %p: i1) -> i32 {
  %two = arith.constant 2 : i32
  cf.switch %two : i32, [default: ^never, 2: ^hop]
^never:
  return %two : i32
^hop:
  cf.br ^loop(%x : i32)
^loop(%unused: i32):
  %next = arith.muli %unused, %unused : i32
  "demo.tick"() : () -> ()
  cf.cond_br %p, ^loop(%next : i32), ^end
^end:
  return %x : i32
}

//= module {
//=   func.func @cf(%arg0: i32, %arg1: i1) -> i32 {
//=     cf.br ^bb1
//=   ^bb1:  // 2 preds: ^bb0, ^bb1
//=     "demo.tick"() : () -> ()
//=     cf.cond_br %arg1, ^bb1, ^bb2
//=   ^bb2:  // pred: ^bb1
//=     return %arg0 : i32
//=   }
//= }
