%0 = arith.constant 1 : ui8
//> 21: error at «1 : ui8»: 'arith.constant' makes only signless integers, such as 'i8', but found 'ui8' [arith-constant]
%1 = arith.constant "one"
//> 21: error at «"one"»: 'arith.constant' needs 'value' to be an integer, a float or elements such as dense<…>, but it is "one" [attribute-constraint]
%2 = arith.constant [1]
//> 6: error at «arith.constant [1]»: 'arith.constant' takes a type from 'value', but '[1]' has none [attribute-constraint]
%3 = arith.constant dense<[1, 2]> : vector<[2]xi8>
//> 21: error at «dense<[1, 2]> : vector<[2]xi8>»: 'arith.constant' needs one value for all the elements of 'vector<[2]xi8>', whose length is known only at run time [arith-constant]
%4 = "arith.constant"() <{value = 1 : i8}> : () -> i16
//> 1: error at «%4»: 'arith.constant' has 'result' of type 'i16', but 'value' of type 'i8' calls for 'i8' [type-mismatch]

// -----

func.func @keywords(%n: i32, %x: f32) {
  %0 = arith.cmpi sle_, %n, %n : i32
//> 19: error at «sle_»: 'sle_' is not a comparison of integers (eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge); did you mean 'sle'? [unknown-keyword]
  %1 = arith.cmpf slt, %x, %x : f32
//> 19: error at «slt»: 'slt' is not a comparison of floats (false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true); did you mean 'olt'? [unknown-keyword]
  %2 = arith.addf %x, %x fastmath<nonan> : f32
//> 35: error at «nonan»: 'nonan' is not a fast-math flag (reassoc, nnan, ninf, nsz, arcp, contract, afn, none, fast); did you mean 'nnan'? [unknown-keyword]
  %3 = arith.truncf %x upwards : f32 to f16
//> 24: error at «upwards»: 'upwards' is not a rounding mode (to_nearest_even, downward, upward, toward_zero, to_nearest_away); did you mean 'upward'? [unknown-keyword]
  %4 = "arith.cmpi"(%n, %n) <{predicate = 10}> : (i32, i32) -> i1
//> 43: error at «10»: 'arith.cmpi' needs 'predicate' to be an 'i64' from 0 (eq) to 9 (uge), but it is '10 : i64' [attribute-constraint]
  return
}

// -----

// One wrong type is one error.
func.func @operands(%n: i32, %x: f32) {
  %0 = arith.addi %x, %x : f32
//> 19: error at «%x»: 'arith.addi' needs operand #0 (lhs) to be a signless integer or 'index', or a vector or tensor of them, but it is 'f32' [operand-type]
  %1 = arith.mulf %n, %x : f32
//> 19: error at «%n»: '%n' is used as 'f32', but its type is 'i32' [value-type-mismatch]
  %2 = "arith.subi"(%n, %n) : (i32, i32) -> i64
//> 3: error at «%2»: 'arith.subi' has 'result' of type 'i64', but 'lhs' of type 'i32' calls for 'i32' [type-mismatch]
  %3 = arith.addi %n, %n : i3x
//> 28: error at «i3x»: there is no type 'i3x'; did you mean 'i32'? [unknown-type]
  %4 = arith.addi %3, %3 : i32
  return
}

// -----

func.func @shapes(%v: vector<4xi32>, %c: vector<2xi1>, %t: tensor<?xf32>, %u: tensor<*xf32>, %s: tensor<2x2xf16>) {
  %0 = arith.select %c, %v, %v : vector<2xi1>, vector<4xi32>
//> 21: error at «%c»: 'arith.select' has a condition of type 'vector<2xi1>', but for a result of type 'vector<4xi32>' it must be 'i1' or 'vector<4xi1>' [elementwise-shape]
  %1 = arith.select %c, %v : vector<4xi32>
//> 21: error at «%c, %v»: 'arith.select' takes a condition and two values, but found 2 operands [operand-count]
  %2:2 = arith.addui_extended %v, %v : vector<4xi32>, i1
//> 10: error at «arith.addui_extended»: 'arith.addui_extended' has an overflow result of type 'i1', but a sum of type 'vector<4xi32>' needs 'vector<4xi1>' [elementwise-shape]
  %3 = arith.extf %t : tensor<?xf32> to tensor<4xf64>
//> 8: error at «arith.extf»: 'arith.extf' changes only the element type, so 'tensor<?xf32>' becomes 'tensor<?xf64>', but found 'tensor<4xf64>' [elementwise-shape]
  %4 = arith.extf %u : tensor<*xf32> to tensor<*xf64>
//> 19: error at «%u»: 'arith.extf' needs a rank, but found 'tensor<*xf32>' [elementwise-shape]
  %5 = arith.sitofp %v : vector<4xi32> to vector<[4]xf32>
//> 8: error at «arith.sitofp»: 'arith.sitofp' changes only the element type, so 'vector<4xi32>' becomes 'vector<4xf32>', but found 'vector<[4]xf32>' [elementwise-shape]
  %6 = arith.scaling_extf %t, %s : tensor<?xf32>, tensor<2x2xf16> to tensor<?xf64>
//> 31: error at «%s»: 'arith.scaling_extf' needs one scale, or one for each element of 'tensor<?xf32>', but found 'tensor<2x2xf16>' [elementwise-shape]
  return
}

// -----

func.func @widths(%n: i32, %x: f16, %i: index) {
  %0 = arith.extsi %n : i32 to i8
//> 8: error at «arith.extsi»: 'arith.extsi' needs a result wider than its operand, but 'i32' has 32 bits and 'i8' has 8; did you mean 'arith.trunci'? [cast-width]
  %1 = arith.trunci %n : i32 to i32
//> 8: error at «arith.trunci»: 'arith.trunci' needs a result narrower than its operand, but 'i32' has 32 bits and 'i32' has 32 [cast-width]
  %2 = arith.truncf %x : f16 to f32
//> 8: error at «arith.truncf»: 'arith.truncf' needs a result narrower than its operand, but 'f16' has 16 bits and 'f32' has 32; did you mean 'arith.extf'? [cast-width]
  %3 = arith.extf %x : f16 to bf16
//> 8: error at «arith.extf»: 'arith.extf' needs a result wider than its operand, but 'f16' has 16 bits and 'bf16' has 16 [cast-width]
  %4 = arith.bitcast %x : f16 to i32
//> 8: error at «arith.bitcast»: 'arith.bitcast' needs a result as wide as its operand, but 'f16' has 16 bits and 'i32' has 32 [cast-width]
  %5 = arith.index_cast %i : index to index
//> 8: error at «arith.index_cast»: 'arith.index_cast' needs 'index' on exactly one side, but found 'index' and 'index' [index-cast]
  %6 = arith.extui %i : index to i128
//> 20: error at «%i»: 'arith.extui' needs operand #0 (in) to be a signless integer other than 'index', or a vector or tensor of them, but it is 'index' [operand-type]
  return
}
