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
  return
}
func.func @main(%n: index, %p: i1) -> index {
  %0 = call @clamp(%n, %p) : (index, i1) -> index
  scf.for %i = %0 to %n step %n {
    %1 = func.call @clamp(%i, %p) : (index, i1) -> index
  }
  call @again() : () -> ()
  return %0 : index
}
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
  return %0 : i32
}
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
  }
  return
}
