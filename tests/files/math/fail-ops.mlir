func.func @types(%x: f32, %n: i32, %t: tensor<2xf32>, %powers: tensor<3xi32>) {
  %0 = math.sqrt %n : i32
//> 18: error at «%n»: 'math.sqrt' needs operand #0 (operand) to be a float, or a vector or tensor of them, but it is 'i32' [operand-type]
  %1 = math.ctpop %x : f32
//> 19: error at «%x»: 'math.ctpop' needs operand #0 (operand) to be a signless integer or 'index', or a vector or tensor of them, but it is 'f32' [operand-type]
  %2 = math.fpowi %t, %powers : tensor<2xf32>, tensor<3xi32>
//> 23: error at «%powers»: 'math.fpowi' needs an exponent for each element of 'tensor<2xf32>', but found 'tensor<3xi32>' [elementwise-shape]
  %3 = math.fpowi %t, %n : tensor<2xf32>, i32
//> 23: error at «%n»: 'math.fpowi' needs an exponent for each element of 'tensor<2xf32>', but found 'i32' [elementwise-shape]
  %4 = "math.isnan"(%t) : (tensor<2xf32>) -> i1
//> 3: error at «%4»: 'math.isnan' has 'result' of type 'i1', but 'operand' of type 'tensor<2xf32>' calls for 'tensor<2xi1>' [type-mismatch]
  %5 = math.sqr %x : f32
//> 8: warning at «math.sqr»: irpad knows no op 'math.sqr', so it is not verified; did you mean 'math.sqrt'? [unknown-name]
  return
}
