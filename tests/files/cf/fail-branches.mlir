func.func @passing(%n: i32, %c: i1) {
  cf.br ^float
//> 3: error at «cf.br»: 'cf.br' has 0 passed values, but ^float has 1 argument [branch-mismatch]
^float(%x: f32):
  cf.cond_br %c weights([0, 0]), ^float(%n : i32), ^plain(%n : i32)
//> 25: error at «[0, 0]»: 'cf.cond_br' must go one way, but both its weights are 0 [branch-weights]
//> 41: error at «%n»: 'cf.cond_br' has type 'i32' for passed value #0, but argument #0 of ^float has type 'f32' [branch-mismatch]
//> 59: error at «%n»: 'cf.cond_br' has 1 passed value, but ^plain has 0 arguments [branch-mismatch]
^plain:
  cf.switch %n : i32, [
    default: ^plain,
    1: ^float(%c : i1)
//> 15: error at «%c»: 'cf.switch' has type 'i1' for passed value #0, but argument #0 of ^float has type 'f32' [branch-mismatch]
  ]
}

// -----

func.func @generic(%n: i32) {
  "cf.switch"(%n)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
//> 3: error at «"cf.switch"»: 'cf.switch' has 1 destination besides the default, but 0 values [case-count]
^a:
  "cf.switch"(%n)[^b, ^b] <{case_values = dense<1> : vector<1xi64>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
//> 43: error at «dense<1> : vector<1xi64>»: 'cf.switch' has cases of type 'i64', but switches on 'i32' [type-mismatch]
^b:
  "cf.switch"(%n)[^a, ^a] <{case_values = dense<1> : vector<1xi32>, case_operand_segments = array<i32: 2>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
//> 93: error at «array<i32: 2>»: 'cf.switch' must share 0 operands among 1 case, but 'case_operand_segments' is 'array<i32: 2>' [case-count]
}

// -----

// A block that is missing, or whose header is broken, is reported once.
func.func @missing(%n: i32) {
  cf.br ^nowhere(%n : i32)
//> 9: error at «^nowhere»: this region has no block '^nowhere' [undefined-block]
}
func.func @broken(%n: i32) {
  cf.br ^next(%n, %n : i32, i32)
^next(%a: i32 %b: i32):
//> 15: error at «%b»: expected ',' or ')', but found '%b' [syntax]
  return
}
