// A module is a graph region, so it may have a cycle.
%a = "demo.step"(%b) : (i32) -> i32
%b = "demo.step"(%a) : (i32) -> i32

//= module {
//=   %0 = "demo.step"(%1) : (i32) -> i32
//=   %1 = "demo.step"(%0) : (i32) -> i32
//= }

// -----

// Dominance is by control flow and not by text, and says nothing of a block that is never reached.
func.func @main() -> i32 {
  cf.br ^first
^second:
  return %x : i32
^first:
  %x = "demo.make"() : () -> i32
  cf.br ^second
^dead:
  %y = arith.addi %y, %x : i32
  cf.br ^second
}

//= module {
//=   func.func @main() -> i32 {
//=     cf.br ^bb2
//=   ^bb1:  // 2 preds: ^bb2, ^bb3
//=     return %0 : i32
//=   ^bb2:  // pred: ^bb0
//=     %0 = "demo.make"() : () -> i32
//=     cf.br ^bb1
//=   ^bb3:  // no predecessors
//=     %1 = arith.addi %1, %0 : i32
//=     cf.br ^bb1
//=   }
//= }
