func.func @join(%c: i1) -> i32 {
  cf.cond_br %c, ^then, ^exit
^then:
  %x = "demo.make"() : () -> i32
  cf.br ^exit
^exit:
  return %x : i32
}

// -----

func.func @escape() {
  "demo.use"(%inner) : (i32) -> ()
  "demo.region"() ({
    %inner = "demo.make"() : () -> i32
  }) : () -> ()
  %self = arith.addi %self, %self : i32
  return
}

// -----

// A name in another function is out of sight, even one that comes later.
func.func @first() -> i32 {
  return %x : i32
}
func.func @second(%x: i32) {
  return
}

// -----

%outer = "demo.make"() : () -> i32
func.func @isolated() -> i32 {
  return %outer : i32
}
func.func private @isolated()

// -----

func.func @blocks() {
  cf.br ^nxet
^next:
^next:
  return
}

// -----

"demo.use"(%late) : (f32) -> ()
%late = "demo.make"() : () -> i32
"demo.use"(%late, %late#1) : (i64, i32) -> ()
