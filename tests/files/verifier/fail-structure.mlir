func.func @join(%c: i1) -> i32 {
  cf.cond_br %c, ^then, ^exit
^then:
  %x = "demo.make"() : () -> i32
  cf.br ^exit
^exit:
  return %x : i32
//> 10: error at «%x»: 'func.return' uses '%x' in a block that can be reached without passing its definition [dominance]
}

// -----

func.func @escape() {
  "demo.use"(%inner) : (i32) -> ()
//> 14: error at «%inner»: 'demo.use' uses '%inner' outside the region that defines it [dominance]
  "demo.region"() ({
    %inner = "demo.make"() : () -> i32
  }) : () -> ()
  %self = arith.addi %self, %self : i32
//> 22: error at «%self»: 'arith.addi' uses '%self' inside its own definition [dominance]
//> 29: error at «%self»: 'arith.addi' uses '%self' inside its own definition [dominance]
  return
}

// -----

// A name in another function is out of sight, even one that comes later.
func.func @first() -> i32 {
  return %x : i32
//> 10: error at «%x»: '%x' is not defined here [undefined-value]
}
func.func @second(%x: i32) {
  return
}

// -----

%outer = "demo.make"() : () -> i32
func.func @isolated() -> i32 {
  return %outer : i32
//> 10: error at «%outer»: 'func.return' uses '%outer', which is defined outside 'func.func'; nothing from outside can be used in it [isolated-from-above]
}
func.func private @isolated()
//> 19: error at «@isolated»: 'func.func' defines '@isolated', which is defined already [duplicate-symbol]

// -----

func.func @blocks() {
  cf.br ^nxet
//> 9: error at «^nxet»: this region has no block '^nxet'; did you mean '^next'? [undefined-block]
^next:
//> 1: error at «^next»: 'func.func' has an empty block, but every block must end with a terminator [missing-terminator]
^next:
//> 1: error at «^next»: the block '^next' is defined already [redefinition]
  return
}

// -----

"demo.use"(%late) : (f32) -> ()
%late = "demo.make"() : () -> i32
//> 1: error at «%late»: '%late' is defined as 'i32', but was used as 'f32' [value-type-mismatch]
"demo.use"(%late, %late#1) : (i64, i32) -> ()
//> 12: error at «%late»: '%late' is used as 'i64', but its type is 'i32' [value-type-mismatch]
//> 19: error at «%late#1»: '%late' names 1 value, so its last is #0 [result-index]
