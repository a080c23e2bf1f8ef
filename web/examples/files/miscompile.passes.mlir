// -----// IR Dump After CSE (cse) //----- //
func.func @smooth(%arg0: memref<6x6xf32>) {
  %cst = arith.constant 1.000000e+00 : f32
  %cst_0 = arith.constant 2.000000e+00 : f32
  affine.for %arg1 = 1 to 6 {
    affine.for %arg2 = 0 to 5 {
      %0 = arith.divf %cst, %cst_0 : f32
      %1 = affine.load %arg0[%arg1 - 1, %arg2 + 1] : memref<6x6xf32>
      %2 = affine.load %arg0[%arg1, %arg2] : memref<6x6xf32>
      %3 = arith.addf %1, %2 : f32
      %4 = arith.mulf %3, %0 : f32
      affine.store %4, %arg0[%arg1, %arg2] : memref<6x6xf32>
    }
  }
  return
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @smooth(%arg0: memref<6x6xf32>) {
  %cst = arith.constant 5.000000e-01 : f32
  affine.for %arg1 = 1 to 6 {
    affine.for %arg2 = 0 to 5 {
      %0 = affine.load %arg0[%arg1 - 1, %arg2 + 1] : memref<6x6xf32>
      %1 = affine.load %arg0[%arg1, %arg2] : memref<6x6xf32>
      %2 = arith.addf %0, %1 : f32
      %3 = arith.mulf %2, %cst : f32
      affine.store %3, %arg0[%arg1, %arg2] : memref<6x6xf32>
    }
  }
  return
}

// -----// IR Dump After AffineLoopTiling (affine-loop-tile) //----- //
func.func @smooth(%arg0: memref<6x6xf32>) {
  %cst = arith.constant 5.000000e-01 : f32
  affine.for %arg1 = 1 to 6 step 2 {
    affine.for %arg2 = 0 to 5 step 2 {
      affine.for %arg3 = affine_map<(d0) -> (d0)>(%arg1) to min affine_map<(d0) -> (d0 + 2, 6)>(%arg1) {
        affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg2) to min affine_map<(d0) -> (d0 + 2, 5)>(%arg2) {
          %0 = affine.load %arg0[%arg3 - 1, %arg4 + 1] : memref<6x6xf32>
          %1 = affine.load %arg0[%arg3, %arg4] : memref<6x6xf32>
          %2 = arith.addf %0, %1 : f32
          %3 = arith.mulf %2, %cst : f32
          affine.store %3, %arg0[%arg3, %arg4] : memref<6x6xf32>
        }
      }
    }
  }
  return
}

// -----// IR Dump After LowerAffinePass (lower-affine) //----- //
func.func @smooth(%arg0: memref<6x6xf32>) {
  %cst = arith.constant 5.000000e-01 : f32
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c2 = arith.constant 2 : index
  scf.for %arg1 = %c1 to %c6 step %c2 {
    %c0 = arith.constant 0 : index
    %c5 = arith.constant 5 : index
    %c2_0 = arith.constant 2 : index
    scf.for %arg2 = %c0 to %c5 step %c2_0 {
      %c2_1 = arith.constant 2 : index
      %0 = arith.addi %arg1, %c2_1 : index
      %c6_2 = arith.constant 6 : index
      %1 = arith.minsi %0, %c6_2 : index
      %c1_3 = arith.constant 1 : index
      scf.for %arg3 = %arg1 to %1 step %c1_3 {
        %c2_4 = arith.constant 2 : index
        %2 = arith.addi %arg2, %c2_4 : index
        %c5_5 = arith.constant 5 : index
        %3 = arith.minsi %2, %c5_5 : index
        %c1_6 = arith.constant 1 : index
        scf.for %arg4 = %arg2 to %3 step %c1_6 {
          %c-1 = arith.constant -1 : index
          %4 = arith.addi %arg3, %c-1 : index
          %c1_7 = arith.constant 1 : index
          %5 = arith.addi %arg4, %c1_7 : index
          %6 = memref.load %arg0[%4, %5] : memref<6x6xf32>
          %7 = memref.load %arg0[%arg3, %arg4] : memref<6x6xf32>
          %8 = arith.addf %6, %7 : f32
          %9 = arith.mulf %8, %cst : f32
          memref.store %9, %arg0[%arg3, %arg4] : memref<6x6xf32>
        }
      }
    }
  }
  return
}

// -----// IR Dump After CSE (cse) //----- //
func.func @smooth(%arg0: memref<6x6xf32>) {
  %cst = arith.constant 5.000000e-01 : f32
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c2 = arith.constant 2 : index
  scf.for %arg1 = %c1 to %c6 step %c2 {
    %c0 = arith.constant 0 : index
    %c5 = arith.constant 5 : index
    scf.for %arg2 = %c0 to %c5 step %c2 {
      %0 = arith.addi %arg1, %c2 : index
      %1 = arith.minsi %0, %c6 : index
      scf.for %arg3 = %arg1 to %1 step %c1 {
        %2 = arith.addi %arg2, %c2 : index
        %3 = arith.minsi %2, %c5 : index
        scf.for %arg4 = %arg2 to %3 step %c1 {
          %c-1 = arith.constant -1 : index
          %4 = arith.addi %arg3, %c-1 : index
          %5 = arith.addi %arg4, %c1 : index
          %6 = memref.load %arg0[%4, %5] : memref<6x6xf32>
          %7 = memref.load %arg0[%arg3, %arg4] : memref<6x6xf32>
          %8 = arith.addf %6, %7 : f32
          %9 = arith.mulf %8, %cst : f32
          memref.store %9, %arg0[%arg3, %arg4] : memref<6x6xf32>
        }
      }
    }
  }
  return
}

// -----// IR Dump After SCFToControlFlowPass (convert-scf-to-cf) //----- //
func.func @smooth(%arg0: memref<6x6xf32>) {
  %cst = arith.constant 5.000000e-01 : f32
  %c1 = arith.constant 1 : index
  %c6 = arith.constant 6 : index
  %c2 = arith.constant 2 : index
  cf.br ^bb1(%c1 : index)
^bb1(%0: index):  // 2 preds: ^bb0, ^bb11
  %1 = arith.cmpi slt, %0, %c6 : index
  cf.cond_br %1, ^bb2, ^bb12
^bb2:  // pred: ^bb1
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  cf.br ^bb3(%c0 : index)
^bb3(%2: index):  // 2 preds: ^bb2, ^bb10
  %3 = arith.cmpi slt, %2, %c5 : index
  cf.cond_br %3, ^bb4, ^bb11
^bb4:  // pred: ^bb3
  %4 = arith.addi %0, %c2 : index
  %5 = arith.minsi %4, %c6 : index
  cf.br ^bb5(%0 : index)
^bb5(%6: index):  // 2 preds: ^bb4, ^bb9
  %7 = arith.cmpi slt, %6, %5 : index
  cf.cond_br %7, ^bb6, ^bb10
^bb6:  // pred: ^bb5
  %8 = arith.addi %2, %c2 : index
  %9 = arith.minsi %8, %c5 : index
  cf.br ^bb7(%2 : index)
^bb7(%10: index):  // 2 preds: ^bb6, ^bb8
  %11 = arith.cmpi slt, %10, %9 : index
  cf.cond_br %11, ^bb8, ^bb9
^bb8:  // pred: ^bb7
  %c-1 = arith.constant -1 : index
  %12 = arith.addi %6, %c-1 : index
  %13 = arith.addi %10, %c1 : index
  %14 = memref.load %arg0[%12, %13] : memref<6x6xf32>
  %15 = memref.load %arg0[%6, %10] : memref<6x6xf32>
  %16 = arith.addf %14, %15 : f32
  %17 = arith.mulf %16, %cst : f32
  memref.store %17, %arg0[%6, %10] : memref<6x6xf32>
  %18 = arith.addi %10, %c1 : index
  cf.br ^bb7(%18 : index)
^bb9:  // pred: ^bb7
  %19 = arith.addi %6, %c1 : index
  cf.br ^bb5(%19 : index)
^bb10:  // pred: ^bb5
  %20 = arith.addi %2, %c2 : index
  cf.br ^bb3(%20 : index)
^bb11:  // pred: ^bb3
  %21 = arith.addi %0, %c2 : index
  cf.br ^bb1(%21 : index)
^bb12:  // pred: ^bb1
  return
}

