// passes: loop-invariant-code-motion
// An op leaves as many loops as it can. A load stays, and so does a division that might be by zero.
func.func @f(%m: memref<8xindex>, %a: index, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    scf.for %j = %c1 to %n step %c1 {
      %c4 = arith.constant 4 : index
      %safe = arith.divui %a, %c4 : index
      %risky = arith.divui %a, %n : index
      %row = arith.muli %i, %safe : index
      %first = memref.load %m[%c1] : memref<8xindex>
      %0 = arith.addi %row, %risky : index
      %1 = arith.addi %0, %first : index
      memref.store %1, %m[%j] : memref<8xindex>
    }
  }
  return
}
