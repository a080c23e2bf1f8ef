// irpad has no definitions of gpu and vector. It still finds their operands, results and regions,
// and verifies the ops that it knows among them.
func.func @scale(%factor: f32, %x: memref<1024xf32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c256 = arith.constant 256 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c256, %sy = %c1, %sz = %c1) {
    %first = arith.muli %tx, %c4 : index
    %four = vector.load %x[%first] : memref<1024xf32>, vector<4xf32>
    %factors = vector.broadcast %factor : f32 to vector<4xf32>
    %scaled = arith.mulf %four, %factors : vector<4xf32>
    vector.store %scaled, %x[%first] : memref<1024xf32>, vector<4xf32>
    gpu.terminator
  }
  return
}
