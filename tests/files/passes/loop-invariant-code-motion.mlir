// passes: loop-invariant-code-motion
// An op leaves as many loops as it can. A load stays, and so does a division that might be by zero.
func.func @f(%m: memref<8xindex>, %a: index, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    scf.for %j = %c1 to %n step %c1 {
      %c4 = arith.constant 4 : index
      %safe = arith.divui %a, %c4 : index
      %risky = arith.divui %a, %n : index
//> 16: note at «arith.divui»: 'loop-invariant-code-motion' leaves 'arith.divui' as it is: its operands are the same on each trip, but it might fail, and the loop might not run at all [left-alone]
      %row = arith.muli %i, %safe : index
      %first = memref.load %m[%c1] : memref<8xindex>
//> 16: note at «memref.load»: 'loop-invariant-code-motion' leaves 'memref.load' as it is: its operands are the same on each trip, but it reads memory, which may change [left-alone]
      %0 = arith.addi %row, %risky : index
      %1 = arith.addi %0, %first : index
      memref.store %1, %m[%j] : memref<8xindex>
    }
  }
  return
}

//= module {
//=   func.func @f(%arg0: memref<8xindex>, %arg1: index, %arg2: index) {
//=     %c1 = arith.constant 1 : index
//=     %c4 = arith.constant 4 : index
//=     %0 = arith.divui %arg1, %c4 : index
//=     scf.for %arg3 = %c1 to %arg2 step %c1 {
//=       %1 = arith.muli %arg3, %0 : index
//=       scf.for %arg4 = %c1 to %arg2 step %c1 {
//=         %2 = arith.divui %arg1, %arg2 : index
//=         %3 = memref.load %arg0[%c1] : memref<8xindex>
//=         %4 = arith.addi %1, %2 : index
//=         %5 = arith.addi %4, %3 : index
//=         memref.store %5, %arg0[%arg4] : memref<8xindex>
//=       }
//=     }
//=     return
//=   }
//= }
