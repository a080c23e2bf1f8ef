func.func @count(%n: i32, %go: i1) {
  cf.assert %go, "must \"go\"" {my.note}
  cf.br ^loop(%n : i32)
^loop(%i: i32):
  cf.cond_br %go weights([9, 1]), ^loop(%i : i32), ^done {my.note}
^done:
  return
}

//= module {
//=   func.func @count(%arg0: i32, %arg1: i1) {
//=     cf.assert %arg1, "must \22go\22" {my.note}
//=     cf.br ^bb1(%arg0 : i32)
//=   ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
//=     cf.cond_br %arg1 weights([9, 1]), ^bb1(%0 : i32), ^bb2 {my.note}
//=   ^bb2:  // pred: ^bb1
//=     return
//=   }
//= }

// -----

func.func @switch(%byte: i8, %long: i64, %x: f32) {
  cf.switch %byte : i8, [default: ^one(%x : f32), -1: ^none, 7: ^one(%x : f32), 300: ^none, 7: ^none]
//> 3: warning at «cf.switch»: 'cf.switch' has a second case for 7, which is never taken [duplicate-case]
//> 81: warning at «300»: 300 does not fit in 'i8', so this is the case for 44 [case-out-of-range]
^one(%y: f32):
  cf.switch %long : i64, [default: ^none, -1: ^last]
^none:
  cf.switch %byte : i8, [default: ^last] {my.note}
^last:
  return
}

//= module {
//=   func.func @switch(%arg0: i8, %arg1: i64, %arg2: f32) {
//=     cf.switch %arg0 : i8, [
//=       default: ^bb1(%arg2 : f32),
//=       255: ^bb2,
//=       7: ^bb1(%arg2 : f32),
//=       44: ^bb2,
//=       7: ^bb2
//=     ]
//=   ^bb1(%0: f32):  // 2 preds: ^bb0, ^bb0
//=     cf.switch %arg1 : i64, [
//=       default: ^bb2,
//=       18446744073709551615: ^bb3
//=     ]
//=   ^bb2:  // 4 preds: ^bb0, ^bb0, ^bb0, ^bb1
//=     cf.switch %arg0 : i8, [
//=       default: ^bb3] {my.note}
//=   ^bb3:  // 2 preds: ^bb1, ^bb2
//=     return
//=   }
//= }

// -----

// print: generic
func.func @segments(%n: i32, %c: i1) {
  cf.switch %n : i32, [default: ^a(%c : i1), 1: ^b, 2: ^a(%c : i1)]
^a(%d: i1):
  cf.cond_br %d, ^b, ^a(%c : i1)
^b:
  return
}

//= "builtin.module"() ({
//=   "func.func"() <{function_type = (i32, i1) -> (), sym_name = "segments"}> ({
//=   ^bb0(%arg0: i32, %arg1: i1):
//=     "cf.switch"(%arg0, %arg1, %arg1)[^bb1, ^bb2, ^bb1] <{case_operand_segments = array<i32: 0, 1>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i1, i1) -> ()
//=   ^bb1(%0: i1):  // 3 preds: ^bb0, ^bb0, ^bb1
//=     "cf.cond_br"(%0, %arg1)[^bb2, ^bb1] <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (i1, i1) -> ()
//=   ^bb2:  // 2 preds: ^bb0, ^bb1
//=     "func.return"() : () -> ()
//=   }) : () -> ()
//= }) : () -> ()
