// Step through it to see each cell read and
// written. Then make a mistake: let %i run
// to %c3, or let %j stop at %c1.
func.func @matmul(
    %a: memref<2x3xi32>,
    %b: memref<3x2xi32>) -> memref<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i32
  %c = memref.alloc() : memref<2x2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %dot = scf.for %k = %c0 to %c3 step %c1
          iter_args(%sum = %zero) -> i32 {
        %x = memref.load %a[%i, %k] : memref<2x3xi32>
        %y = memref.load %b[%k, %j] : memref<3x2xi32>
        %xy = arith.muli %x, %y : i32
        %more = arith.addi %sum, %xy : i32
        scf.yield %more : i32
      }
      memref.store %dot, %c[%i, %j] : memref<2x2xi32>
    }
  }
  return %c : memref<2x2xi32>
}
