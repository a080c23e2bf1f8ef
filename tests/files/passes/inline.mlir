// passes: inline{default-pipeline=''}
// Several blocks fit a function but not a loop, and recursion is left.
func.func private @clamp(%x: index, %p: i1) -> index {
  cf.cond_br %p, ^keep, ^zero
^keep:
  return %x : index
^zero:
  %0 = arith.constant 0 : index
  return %0 : index
}
func.func private @again() {
  call @again() : () -> ()
//> 3: note at «call»: 'inline' leaves 'func.call' as it is: the function is recursive, so to inline it would never end [left-alone]
  return
}
func.func @main(%n: index, %p: i1) -> index {
  %0 = call @clamp(%n, %p) : (index, i1) -> index
  scf.for %i = %0 to %n step %n {
    %1 = func.call @clamp(%i, %p) : (index, i1) -> index
//> 10: note at «func.call»: 'inline' leaves 'func.call' as it is: the function has several blocks, and 'scf.for' can hold only one [left-alone]
  }
  call @again() : () -> ()
//> 3: note at «call»: 'inline' leaves 'func.call' as it is: the function is recursive, so to inline it would never end [left-alone]
  return %0 : index
}

//= module {
//=   func.func private @clamp(%arg0: index, %arg1: i1) -> index {
//=     cf.cond_br %arg1, ^bb1, ^bb2
//=   ^bb1:  // pred: ^bb0
//=     return %arg0 : index
//=   ^bb2:  // pred: ^bb0
//=     %c0 = arith.constant 0 : index
//=     return %c0 : index
//=   }
//=   func.func private @again() {
//=     call @again() : () -> ()
//=     return
//=   }
//=   func.func @main(%arg0: index, %arg1: i1) -> index {
//=     cf.cond_br %arg1, ^bb1, ^bb2
//=   ^bb1:  // pred: ^bb0
//=     cf.br ^bb3(%arg0 : index)
//=   ^bb2:  // pred: ^bb0
//=     %c0 = arith.constant 0 : index
//=     cf.br ^bb3(%c0 : index)
//=   ^bb3(%0: index):  // 2 preds: ^bb1, ^bb2
//=     scf.for %arg2 = %0 to %arg0 step %arg0 {
//=       %1 = func.call @clamp(%arg2, %arg1) : (index, i1) -> index
//=     }
//=     call @again() : () -> ()
//=     return %0 : index
//=   }
//= }

// -----
// passes: inline
// A call through a constant is inlined once it has become a plain one. An unknown op keeps its function.
func.func private @twice(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func private @opaque() {
  "demo.frame_address"() : () -> ()
  return
}
func.func @main() -> i32 {
  %f = constant @twice : (i32) -> i32
  %c = arith.constant 21 : i32
  %0 = call_indirect %f(%c) : (i32) -> i32
  call @opaque() : () -> ()
//> 3: note at «call»: 'inline' leaves 'func.call' as it is: the function holds 'demo.frame_address', which is not known to mean the same elsewhere [left-alone]
  return %0 : i32
}

//= module {
//=   func.func private @opaque() {
//=     "demo.frame_address"() : () -> ()
//=     return
//=   }
//=   func.func @main() -> i32 {
//=     %c42_i32 = arith.constant 42 : i32
//=     call @opaque() : () -> ()
//=     return %c42_i32 : i32
//=   }
//= }

// -----
// passes: inline
// Inside the loop, the bound would be no symbol.
func.func private @clear(%m: memref<8xf32>, %n: index, %v: f32) {
  affine.for %i = 0 to %n {
    affine.store %v, %m[%i] : memref<8xf32>
  }
  return
}
func.func @main(%m: memref<8xf32>, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %k = %c0 to %n step %c1 {
    func.call @clear(%m, %k, %v) : (memref<8xf32>, index, f32) -> ()
//> 5: note at «func.call»: 'inline' leaves 'func.call' as it is: the function's 'affine.for' would not be valid inside 'scf.for' [left-alone]
  }
  return
}

//= module {
//=   func.func private @clear(%arg0: memref<8xf32>, %arg1: index, %arg2: f32) {
//=     affine.for %arg3 = 0 to %arg1 {
//=       affine.store %arg2, %arg0[%arg3] : memref<8xf32>
//=     }
//=     return
//=   }
//=   func.func @main(%arg0: memref<8xf32>, %arg1: index, %arg2: f32) {
//=     %c0 = arith.constant 0 : index
//=     %c1 = arith.constant 1 : index
//=     scf.for %arg3 = %c0 to %arg1 step %c1 {
//=       func.call @clear(%arg0, %arg3, %arg2) : (memref<8xf32>, index, f32) -> ()
//=     }
//=     return
//=   }
//= }
