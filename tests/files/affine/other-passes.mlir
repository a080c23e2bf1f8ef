// With %n at 0 the loop has no turn, and the division by it must not run.
// passes: loop-invariant-code-motion
func.func @hoist(%a: memref<?xindex>, %n: index) {
  affine.for %i = 0 to %n {
    %half = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%n]
    %share = affine.apply affine_map<()[s0] -> (64 floordiv s0)>()[%n]
//> 14: note at «affine.apply»: 'loop-invariant-code-motion' leaves 'affine.apply' as it is: its operands are the same on each trip, but it might fail, and the loop might not run at all [left-alone]
    affine.store %half, %a[%share] : memref<?xindex>
  }
  return
}

//= #map = affine_map<()[s0] -> (s0 floordiv 2)>
//= #map1 = affine_map<()[s0] -> (64 floordiv s0)>
//= module {
//=   func.func @hoist(%arg0: memref<?xindex>, %arg1: index) {
//=     %0 = affine.apply #map()[%arg1]
//=     affine.for %arg2 = 0 to %arg1 {
//=       %1 = affine.apply #map1()[%arg1]
//=       affine.store %0, %arg0[%1] : memref<?xindex>
//=     }
//=     return
//=   }
//= }

// -----

// Inside the loop, the callee's bound would be no symbol.
// passes: inline
func.func private @fill(%a: memref<?xindex>, %n: index) {
  affine.for %j = 0 to %n {
    affine.store %j, %a[%j] : memref<?xindex>
  }
  return
}
func.func @main(%a: memref<?xindex>) {
  affine.for %i = 0 to 4 {
    func.call @fill(%a, %i) : (memref<?xindex>, index) -> ()
//> 5: note at «func.call»: 'inline' leaves 'func.call' as it is: the function's 'affine.for' would not be valid inside 'affine.for' [left-alone]
  }
  return
}

//= module {
//=   func.func private @fill(%arg0: memref<?xindex>, %arg1: index) {
//=     affine.for %arg2 = 0 to %arg1 {
//=       affine.store %arg2, %arg0[%arg2] : memref<?xindex>
//=     }
//=     return
//=   }
//=   func.func @main(%arg0: memref<?xindex>) {
//=     affine.for %arg1 = 0 to 4 {
//=       func.call @fill(%arg0, %arg1) : (memref<?xindex>, index) -> ()
//=     }
//=     return
//=   }
//= }
