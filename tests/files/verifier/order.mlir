// A module is a graph region, so it may have a cycle.
%a = "demo.step"(%b) : (i32) -> i32
%b = "demo.step"(%a) : (i32) -> i32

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
