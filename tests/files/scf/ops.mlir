func.func @conditionals(%c: i1, %i: index, %x: f32) {
  scf.if %c {
  } {my.note}
  %0 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  %1 = scf.execute_region -> f32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %x : f32
  }
  %2:2 = scf.index_switch %i {my.note} -> f32, i1
  case -1 {
    %twice = arith.addf %x, %x : f32
    scf.yield %twice, %c : f32, i1
  }
  default {
    %square = arith.mulf %x, %x : f32
    scf.yield %square, %c : f32, i1
  }
  scf.index_switch %i default {}
  return
}

//= module {
//=   func.func @conditionals(%arg0: i1, %arg1: index, %arg2: f32) {
//=     scf.if %arg0 {
//=     } {my.note}
//=     %0 = scf.if %arg0 -> (f32) {
//=       scf.yield %arg2 : f32
//=     } else {
//=       scf.yield %arg2 : f32
//=     }
//=     %1 = scf.execute_region -> f32 no_inline {
//=       cf.br ^bb1
//=     ^bb1:  // pred: ^bb0
//=       scf.yield %arg2 : f32
//=     }
//=     %2:2 = scf.index_switch %arg1 {my.note} -> f32, i1
//=     case -1 {
//=       %3 = arith.addf %arg2, %arg2 : f32
//=       scf.yield %3, %arg0 : f32, i1
//=     }
//=     default {
//=       %3 = arith.mulf %arg2, %arg2 : f32
//=       scf.yield %3, %arg0 : f32, i1
//=     }
//=     scf.index_switch %arg1
//=     default {
//=     }
//=     return
//=   }
//= }

// -----

func.func @loops(%c: i1, %i: index, %n: i8, %x: f32) {
  %zero = arith.constant 0 : index
  scf.for %k = %i to %i step %zero {}
//> 30: warning at «%zero»: 'scf.for' has a step of 0, so its counter never rises to the upper bound [loop-step]
  %0 = scf.for unsigned %k = %n to %n step %n iter_args(%sum = %x) -> f32 : i8 {
    scf.yield %sum : f32
  }
  %1 = scf.while (%y = %x) : (f32) -> i8 {
    scf.condition(%c) %n : i8
  } do {
  ^body(%m: i8):
    scf.yield %x : f32
  } attributes {my.note}
  return
}

//= module {
//=   func.func @loops(%arg0: i1, %arg1: index, %arg2: i8, %arg3: f32) {
//=     %c0 = arith.constant 0 : index
//=     scf.for %arg4 = %arg1 to %arg1 step %c0 {
//=     }
//=     %0 = scf.for unsigned %arg4 = %arg2 to %arg2 step %arg2 iter_args(%arg5 = %arg3) -> (f32)  : i8 {
//=       scf.yield %arg5 : f32
//=     }
//=     %1 = scf.while (%arg4 = %arg3) : (f32) -> i8 {
//=       scf.condition(%arg0) %arg2 : i8
//=     } do {
//=     ^bb0(%arg4: i8):
//=       scf.yield %arg3 : f32
//=     } attributes {my.note}
//=     return
//=   }
//= }

// -----

func.func @parallel(%i: index, %x: f32, %t: tensor<8xf32>) {
  %0 = scf.parallel (%row, %column) = (%i, %i) to (%i, %i) step (%i, %i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^combine(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  scf.parallel (%k) = (%i) to (%i) step (%i) {}
  %one = arith.constant 1 : index
  scf.forall (%k) = (0) to (%i) step (%one) {} {mapping = [#gpu.thread<x>, #gpu.mask<15>]}
  %1 = scf.forall (%j, %k) = (%i, 0) to (8, %i) step (2, 1) shared_outs(%out = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      "my.insert"(%t, %out) : (tensor<8xf32>, tensor<8xf32>) -> ()
    }
  }
  return
}

//= module {
//=   func.func @parallel(%arg0: index, %arg1: f32, %arg2: tensor<8xf32>) {
//=     %0 = scf.parallel (%arg3, %arg4) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) init (%arg1) -> f32 {
//=       scf.reduce(%arg1 : f32) {
//=       ^bb0(%arg5: f32, %arg6: f32):
//=         scf.reduce.return %arg5 : f32
//=       }
//=     }
//=     scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) {
//=       scf.reduce
//=     }
//=     %c1 = arith.constant 1 : index
//=     scf.forall (%arg3) in (%arg0) {
//=     } {mapping = [#gpu.thread<x>, #gpu.mask<15>]}
//=     %1 = scf.forall (%arg3, %arg4) = (%arg0, 0) to (8, %arg0) step (2, 1) shared_outs(%arg5 = %arg2) -> (tensor<8xf32>) {
//=       scf.forall.in_parallel {
//=         "my.insert"(%arg2, %arg5) : (tensor<8xf32>, tensor<8xf32>) -> ()
//=       }
//=     }
//=     return
//=   }
//= }
