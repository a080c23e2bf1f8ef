// Three bad attributes are three errors.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "demo.a"(%x) {n = 300 : i8, ok = 1, v = dense<[1, 2]> : tensor<3xi32>} : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "demo.b"(%0) {flag = ture} : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// A bad type says nothing more where its value is used.
func.func @main(%x: tensor<4xfloat32>, %y: vector<0xf32>) -> tensor<4xf32> {
  %0 = arith.addf %x, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// Nor does a bad alias.
!bad = tensor<2xtuple<>>
#worse = [1, 2
%0 = "demo.a"() {a = #worse} : () -> tensor<2x!bad>

// -----

// Reading goes on at the next op.
func.func @main() {
  %0 = "demo.a"( : () -> i32
  %1 = "demo.b"(%0) {a = 1 : (i32) -> i32
  %2 = "demo.c"(%1) a = 1} : (i32) -> i32
  %3 = "demo.d"(%2) : (i32) ->
  %4 "demo.e"(%3) : (i32) -> i32
  %5 =
  "demo.f"(%4, %nowhere) : (i32, i32) -> i32
  return
}

// -----

// The region of an op that cannot be read is still checked.
func.func @main(%n: index) {
  demo.loop %i = 0 to %n {
    %0 = arith.addi %i, %i : index
    %1 = arith.addf %n, %n : index
  }
  return
}

// -----

func.func @main(%x i32) -> i32 {
  return %x : i32
}

// -----

module {
  func.func @cut(%x: i32) {
    "demo.use"(%x) : (i32) -> ()

// -----

Here is the IR that fails:
module {
}

// -----

I1225 12:00:00.000000 17 pass.cc:12] IR dump follows
module {
}

// -----

"demo.op"() {a = "open, b = 2} : () -> ()
"demo.op"() {a = "C:\temp\x", b: 2} : () -> ()
"demo.op"() {a = 1, b = 2, a = 3} : () -> ()
