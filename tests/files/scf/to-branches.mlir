// passes: convert-scf-to-cf
func.func @loop(%n: index, %c: i1, %x: f32) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> f32 {
    %next = scf.if %c -> f32 {
      %twice = arith.addf %sum, %sum : f32
      scf.yield %twice : f32
    } else {
      scf.yield %sum : f32
    }
    scf.yield %next : f32
  }
  return %r : f32
}

//= module {
//=   func.func @loop(%arg0: index, %arg1: i1, %arg2: f32) -> f32 {
//=     cf.br ^bb1(%arg0, %arg2 : index, f32)
//=   ^bb1(%0: index, %1: f32):  // 2 preds: ^bb0, ^bb6
//=     %2 = arith.cmpi slt, %0, %arg0 : index
//=     cf.cond_br %2, ^bb2, ^bb7
//=   ^bb2:  // pred: ^bb1
//=     cf.cond_br %arg1, ^bb3, ^bb4
//=   ^bb3:  // pred: ^bb2
//=     %3 = arith.addf %1, %1 : f32
//=     cf.br ^bb5(%3 : f32)
//=   ^bb4:  // pred: ^bb2
//=     cf.br ^bb5(%1 : f32)
//=   ^bb5(%4: f32):  // 2 preds: ^bb3, ^bb4
//=     cf.br ^bb6
//=   ^bb6:  // pred: ^bb5
//=     %5 = arith.addi %0, %arg0 : index
//=     cf.br ^bb1(%5, %4 : index, f32)
//=   ^bb7:  // pred: ^bb1
//=     return %1 : f32
//=   }
//= }

// -----

// passes: convert-scf-to-cf
func.func @do_while(%c: i1, %x: i32, %n: index) -> i32 {
  %r = scf.while (%v = %x) : (i32) -> i32 {
    %next = arith.addi %v, %v : i32
    scf.condition(%c) %next : i32
  } do {
  ^bb0(%v: i32):
    scf.yield %v : i32
  }
  scf.index_switch %n
  case 4294967297 {
    scf.yield
  }
  default {
  }
  return %r : i32
}

//= module {
//=   func.func @do_while(%arg0: i1, %arg1: i32, %arg2: index) -> i32 {
//=     cf.br ^bb1(%arg1 : i32)
//=   ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
//=     %1 = arith.addi %0, %0 : i32
//=     cf.cond_br %arg0, ^bb1(%1 : i32), ^bb2
//=   ^bb2:  // pred: ^bb1
//=     %2 = arith.index_cast %arg2 : index to i64
//=     cf.switch %2 : i64, [
//=       default: ^bb4,
//=       4294967297: ^bb3
//=     ]
//=   ^bb3:  // pred: ^bb2
//=     cf.br ^bb5
//=   ^bb4:  // pred: ^bb2
//=     cf.br ^bb5
//=   ^bb5:  // 2 preds: ^bb3, ^bb4
//=     return %1 : i32
//=   }
//= }

// -----

// passes: convert-scf-to-cf
func.func @stays(%c: i1) {
  affine.for %i = 0 to 4 {
    scf.if %c {
//> 5: note at «scf.if»: 'convert-scf-to-cf' leaves 'scf.if' as it is: it stands inside 'affine.for', which holds only one block; lower that first [left-alone]
    }
  }
  return
}

//= module {
//=   func.func @stays(%arg0: i1) {
//=     affine.for %arg1 = 0 to 4 {
//=       scf.if %arg0 {
//=       }
//=     }
//=     return
//=   }
//= }
