// passes: lower-affine
func.func @loops(%a: memref<?xf32>, %n: index, %x: f32) -> f32 {
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 8)>()[%n] step 2 {
    affine.if affine_set<(d0) : (d0 - 2 >= 0, d0 mod 4 == 0)>(%i) {
      affine.store %x, %a[%i floordiv 2] : memref<?xf32>
      affine.prefetch %a[%i + 8], write, locality<1>, data : memref<?xf32>
    }
  }
  %most = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("maximumf") -> f32 {
    %y = affine.load %a[%i * 2] : memref<?xf32>
    affine.yield %y : f32
  }
  return %most : f32
}

//= module {
//=   func.func @loops(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) -> f32 {
//=     %c0 = arith.constant 0 : index
//=     %c8 = arith.constant 8 : index
//=     %0 = arith.minsi %arg1, %c8 : index
//=     %c2 = arith.constant 2 : index
//=     scf.for %arg3 = %c0 to %0 step %c2 {
//=       %c0_1 = arith.constant 0 : index
//=       %c-2 = arith.constant -2 : index
//=       %2 = arith.addi %arg3, %c-2 : index
//=       %3 = arith.cmpi sge, %2, %c0_1 : index
//=       %c4 = arith.constant 4 : index
//=       %4 = arith.remsi %arg3, %c4 : index
//=       %c0_2 = arith.constant 0 : index
//=       %5 = arith.cmpi slt, %4, %c0_2 : index
//=       %6 = arith.addi %4, %c4 : index
//=       %7 = arith.select %5, %6, %4 : index
//=       %8 = arith.cmpi eq, %7, %c0_1 : index
//=       %9 = arith.andi %3, %8 : i1
//=       scf.if %9 {
//=         %c2_3 = arith.constant 2 : index
//=         %c0_4 = arith.constant 0 : index
//=         %c-1 = arith.constant -1 : index
//=         %10 = arith.cmpi slt, %arg3, %c0_4 : index
//=         %11 = arith.subi %c-1, %arg3 : index
//=         %12 = arith.select %10, %11, %arg3 : index
//=         %13 = arith.divsi %12, %c2_3 : index
//=         %14 = arith.subi %c-1, %13 : index
//=         %15 = arith.select %10, %14, %13 : index
//=         memref.store %arg2, %arg0[%15] : memref<?xf32>
//=         %c8_5 = arith.constant 8 : index
//=         %16 = arith.addi %arg3, %c8_5 : index
//=         memref.prefetch %arg0[%16], write, locality<1>, data : memref<?xf32>
//=       }
//=     }
//=     %c0_0 = arith.constant 0 : index
//=     %c1 = arith.constant 1 : index
//=     %cst = arith.constant 0xFF800000 : f32
//=     %1 = scf.parallel (%arg3) = (%c0_0) to (%arg1) step (%c1) init (%cst) -> f32 {
//=       %c2_1 = arith.constant 2 : index
//=       %2 = arith.muli %arg3, %c2_1 overflow<nsw> : index
//=       %3 = memref.load %arg0[%2] : memref<?xf32>
//=       scf.reduce(%3 : f32) {
//=       ^bb0(%arg4: f32, %arg5: f32):
//=         %4 = arith.maximumf %arg4, %arg5 : f32
//=         scf.reduce.return %4 : f32
//=       }
//=     }
//=     return %1 : f32
//=   }
//= }

// -----

// passes: lower-affine
func.func @stays(%x: f32) {
  affine.for %i = 0 to 4 {
    %any = affine.parallel (%j) = (0) to (%i) reduce ("assign") -> f32 {
//> 12: note at «affine.parallel»: 'lower-affine' leaves 'affine.parallel' as it is: arith has no op for one of its reductions, so the other affine ops of its function stay too [left-alone]
      affine.yield %x : f32
    }
  }
  return
}

//= module {
//=   func.func @stays(%arg0: f32) {
//=     affine.for %arg1 = 0 to 4 {
//=       %0 = affine.parallel (%arg2) = (0) to (%arg1) reduce ("assign") -> (f32) {
//=         affine.yield %arg0 : f32
//=       }
//=     }
//=     return
//=   }
//= }
