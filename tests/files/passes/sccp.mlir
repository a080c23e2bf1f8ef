// passes: sccp
// A constant goes through a call, round a loop and past an arm that never runs. A function that escapes may get anything.
func.func private @next(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %0 = arith.addi %x, %one : i32
  return %0 : i32
}
func.func private @escapes(%x: i32) -> i32 {
  return %x : i32
}
func.func @main(%n: index, %y: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %one = call @next(%zero) : (i32) -> i32
  %r = scf.for %i = %n to %n step %n iter_args(%a = %one) -> i32 {
    %same = arith.cmpi eq, %a, %one : i32
    %b = scf.if %same -> i32 {
      %square = arith.muli %a, %a : i32
      scf.yield %square : i32
    } else {
      scf.yield %y : i32
    }
    scf.yield %b : i32
  }
  %s = call @escapes(%zero) : (i32) -> i32
  "demo.register"() {handler = @escapes} : () -> ()
  return %r, %s : i32, i32
}

//= module {
//=   func.func private @next(%arg0: i32) -> i32 {
//=     %c0_i32 = arith.constant 0 : i32
//=     %c1_i32 = arith.constant 1 : i32
//=     return %c1_i32 : i32
//=   }
//=   func.func private @escapes(%arg0: i32) -> i32 {
//=     return %arg0 : i32
//=   }
//=   func.func @main(%arg0: index, %arg1: i32) -> (i32, i32) {
//=     %c0_i32 = arith.constant 0 : i32
//=     %c1_i32 = arith.constant 1 : i32
//=     %0 = call @next(%c0_i32) : (i32) -> i32
//=     %1 = call @escapes(%c0_i32) : (i32) -> i32
//=     "demo.register"() {handler = @escapes} : () -> ()
//=     return %c1_i32, %1 : i32, i32
//=   }
//= }
