// passes: fold-constants,dce
// Integers wrap, at any width, and a chain folds to its end.
func.func @f() -> (i8, i8, i128, i64, i64, i1) {
  %a = arith.constant -7 : i8
  %b = arith.constant 100 : i8
  %product = arith.muli %a, %b : i8
  %floor = arith.floordivsi %a, %product : i8
  %wide = arith.extui %a : i8 to i128
  %by = arith.constant 100 : i128
  %shifted = arith.shli %wide, %by : i128
  %ones = arith.constant -1 : i64
  %low, %high = arith.mului_extended %ones, %ones : i64
  %less = arith.cmpi ult, %b, %a : i8
  return %product, %floor, %shifted, %low, %high, %less : i8, i8, i128, i64, i64, i1
}

//= module {
//=   func.func @f() -> (i8, i8, i128, i64, i64, i1) {
//=     %c68_i8 = arith.constant 68 : i8
//=     %c-1_i8 = arith.constant -1 : i8
//=     %c315644999456829120972679098138624_i128 = arith.constant 315644999456829120972679098138624 : i128
//=     %c1_i64 = arith.constant 1 : i64
//=     %c-2_i64 = arith.constant -2 : i64
//=     %true = arith.constant true
//=     return %c68_i8, %c-1_i8, %c315644999456829120972679098138624_i128, %c1_i64, %c-2_i64, %true : i8, i8, i128, i64, i64, i1
//=   }
//= }

// -----
// passes: fold-constants,dce
// Floats round once, in their own format.
func.func @f() -> (bf16, f64, f32, f32, f32, f16) {
  %big = arith.constant 256.0 : bf16
  %one = arith.constant 1.0 : bf16
  %tie = arith.addf %big, %one : bf16
  %tenth = arith.constant 0.1 : f64
  %fifth = arith.constant 0.2 : f64
  %sum = arith.addf %tenth, %fifth : f64
  %zero = arith.constant 0.0 : f32
  %minus = arith.negf %zero : f32
  %least = arith.minimumf %zero, %minus : f32
  %nan = arith.divf %zero, %zero : f32
  %number = arith.maxnumf %nan, %zero : f32
  %narrow = arith.truncf %tenth : f64 to f16
  return %tie, %sum, %least, %nan, %number, %narrow : bf16, f64, f32, f32, f32, f16
}

//= module {
//=   func.func @f() -> (bf16, f64, f32, f32, f32, f16) {
//=     %cst = arith.constant 2.560000e+02 : bf16
//=     %cst_0 = arith.constant 0.30000000000000004 : f64
//=     %cst_1 = arith.constant -0.000000e+00 : f32
//=     %cst_2 = arith.constant 0x7FC00000 : f32
//=     %cst_3 = arith.constant 0.000000e+00 : f32
//=     %cst_4 = arith.constant 9.997550e-02 : f16
//=     return %cst, %cst_0, %cst_1, %cst_2, %cst_3, %cst_4 : bf16, f64, f32, f32, f32, f16
//=   }
//= }

// -----
// passes: fold-constants,dce
// A splat stays one element, and a select needs only its condition.
func.func @f(%x: i32, %y: i32) -> (tensor<1000000000000xi32>, vector<3xi32>, i32) {
  %huge = arith.constant dense<3> : tensor<1000000000000xi32>
  %square = arith.muli %huge, %huge : tensor<1000000000000xi32>
  %list = arith.constant dense<[1, 5, 9]> : vector<3xi32>
  %fours = arith.constant dense<4> : vector<3xi32>
  %above = arith.cmpi sgt, %list, %fours : vector<3xi32>
  %clipped = arith.select %above, %fours, %list : vector<3xi1>, vector<3xi32>
  %no = arith.constant false
  %chosen = arith.select %no, %x, %y : i32
  return %square, %clipped, %chosen : tensor<1000000000000xi32>, vector<3xi32>, i32
}

//= module {
//=   func.func @f(%arg0: i32, %arg1: i32) -> (tensor<1000000000000xi32>, vector<3xi32>, i32) {
//=     %cst = arith.constant dense<9> : tensor<1000000000000xi32>
//=     %cst_0 = arith.constant dense<[1, 4, 4]> : vector<3xi32>
//=     return %cst, %cst_0, %arg1 : tensor<1000000000000xi32>, vector<3xi32>, i32
//=   }
//= }

// -----
// passes: fold-constants
// In a graph region a use may come first.
"demo.use"(%four) : (i32) -> ()
%four = arith.addi %two, %two : i32
%two = arith.addi %one, %one : i32
%one = arith.constant 1 : i32

//= module {
//=   "demo.use"(%c4_i32) : (i32) -> ()
//=   %c4_i32 = arith.constant 4 : i32
//=   %c2_i32 = arith.constant 2 : i32
//=   %c1_i32 = arith.constant 1 : i32
//= }

// -----
// passes: fold-constants
// print: none
// What has no defined result is left.
%zero = arith.constant 0 : i8
%minus = arith.constant -1 : i8
%least = arith.constant -128 : i8
%three = arith.constant 3 : i8
%0 = arith.remui %three, %zero : i8
//> 6: note at «arith.remui»: 'fold-constants' leaves 'arith.remui' as it is: it divides by zero [not-folded]
%1 = arith.divsi %least, %minus : i8
//> 6: note at «arith.divsi»: 'fold-constants' leaves 'arith.divsi' as it is: it has a quotient that overflows [not-folded]
%2 = arith.shrui %three, %least : i8
//> 6: note at «arith.shrui»: 'fold-constants' leaves 'arith.shrui' as it is: it shifts by as many bits as there are, or more [not-folded]
%3 = arith.addi %least, %minus overflow<nsw> : i8
//> 6: note at «arith.addi»: 'fold-constants' leaves 'arith.addi' as it is: it overflows although its flags promise that it does not [not-folded]
%4 = arith.divui %least, %three exact : i8
//> 6: note at «arith.divui»: 'fold-constants' leaves 'arith.divui' as it is: it is marked 'exact', but leaves a remainder [not-folded]
%list = arith.constant dense<[1, 0]> : tensor<2xi8>
%5 = arith.divui %list, %list : tensor<2xi8>
//> 6: note at «arith.divui»: 'fold-constants' leaves 'arith.divui' as it is: it divides by zero, at element 1 [not-folded]
%real = arith.constant 300.1 : f32
%none = arith.constant 0.0 : f32
%6 = arith.fptoui %real : f32 to i8
//> 6: note at «arith.fptoui»: 'fold-constants' leaves 'arith.fptoui' as it is: it has a result that its type cannot hold [not-folded]
%7 = arith.divf %real, %none fastmath<ninf> : f32
//> 6: note at «arith.divf»: 'fold-constants' leaves 'arith.divf' as it is: it meets a NaN or an infinity although its flags promise that it does not [not-folded]
%8 = arith.truncf %real upward : f32 to f16
//> 6: note at «arith.truncf»: 'fold-constants' leaves 'arith.truncf' as it is: it would have to round in another way than to the nearest even number [not-folded]
%tiny = arith.constant 0.0 : f4E2M1FN
%9 = arith.divf %tiny, %tiny : f4E2M1FN
//> 6: note at «arith.divf»: 'fold-constants' leaves 'arith.divf' as it is: it has a result that its format has no way to write [not-folded]
%few = arith.constant dense_resource<__elided__> : tensor<4xi8>
%10 = arith.addi %few, %few : tensor<4xi8>
//> 7: note at «arith.addi»: 'fold-constants' leaves 'arith.addi' as it is: it takes a constant that is not dense numbers of a usual width [not-folded]
