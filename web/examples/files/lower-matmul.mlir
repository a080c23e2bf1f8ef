// Step through the passes. Click an op to follow
// it down, or change a size and lower it again.
!A = tensor<4x8xf32>
!B = tensor<8x4xf32>
!C = tensor<4x4xf32>
func.func @matmul(%a: !A, %b: !B) -> !C {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !C
  %sums = linalg.fill ins(%zero : f32)
      outs(%empty : !C) -> !C
  %c = linalg.matmul ins(%a, %b : !A, !B)
      outs(%sums : !C) -> !C
  return %c : !C
}
