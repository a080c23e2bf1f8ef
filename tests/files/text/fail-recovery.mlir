// Three bad attributes are three errors.
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "demo.a"(%x) {n = 300 : i8, ok = 1, v = dense<[1, 2]> : tensor<3xi32>} : (tensor<4xf32>) -> tensor<4xf32>
//> 26: error at «300»: 300 is out of range: 'i8' holds -128 to 127 [integer-out-of-range]
//> 54: error at «[1, 2]»: the literal has shape 2, but 'tensor<3xi32>' has shape 3 [dense-shape-mismatch]
  %1 = "demo.b"(%0) {flag = ture} : (tensor<4xf32>) -> tensor<4xf32>
//> 29: error at «ture»: 'ture' is not an attribute; did you mean 'true'? [unknown-attribute]
  return %1 : tensor<4xf32>
}

// -----

// A bad type says nothing more where its value is used.
func.func @main(%x: tensor<4xfloat32>, %y: vector<0xf32>) -> tensor<4xf32> {
//> 30: error at «float32»: there is no type 'float32'; did you mean 'f32'? [unknown-type]
//> 51: error at «0»: a vector's sizes must be known and at least 1, but one is 0 [vector-size]
  %0 = arith.addf %x, %x : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// Nor does a bad alias.
!bad = tensor<2xtuple<>>
//> 17: error at «tuple<>»: a tensor holds numbers, vectors or a dialect's types, but not 'tuple<>' [element-type]
#worse = [1, 2
//> 15: error at «»: expected ',' or ']', but the line ends [syntax]
%0 = "demo.a"() {a = #worse} : () -> tensor<2x!bad>

// -----

// Reading goes on at the next op.
func.func @main() {
  %0 = "demo.a"( : () -> i32
//> 18: error at «:»: expected a value such as '%0', but found ':' [syntax]
  %1 = "demo.b"(%0) {a = 1 : (i32) -> i32
//> 30: error at «(i32) -> i32»: a number needs an integer, index or float type, found '(i32) -> i32' [literal-type-mismatch]
  %2 = "demo.c"(%1) a = 1} : (i32) -> i32
//> 21: error at «a»: expected ':' and the op's type, but found 'a' [syntax]
  %3 = "demo.d"(%2) : (i32) ->
//> 31: error at «»: expected a type, but the line ends [syntax]
  %4 "demo.e"(%3) : (i32) -> i32
//> 6: error at «"demo.e"»: expected '=' after the names of the results, but found "demo.e" [syntax]
  %5 =
  "demo.f"(%4, %nowhere) : (i32, i32) -> i32
//> 16: error at «%nowhere»: '%nowhere' is not defined here [undefined-value]
  return
}

// -----

// The region of an op that cannot be read is still checked.
func.func @main(%n: index) {
  scf.loop %i = 0 to %n {
//> 3: error at «scf.loop»: the dialect 'scf' has no op 'loop' [unknown-op]
    %0 = arith.addi %i, %i : index
    %1 = arith.addf %n, %n : index
//> 21: error at «%n»: 'arith.addf' needs operand #0 (lhs) to be a float, or a vector or tensor of them, but it is 'index' [operand-type]
  }
  return
}

// -----

func.func @main(%x i32) -> i32 {
//> 20: error at «i32»: expected ':' and the argument's type, but found 'i32' [syntax]
  return %x : i32
}

// -----

module {
  func.func @cut(%x: i32) {
    "demo.use"(%x) : (i32) -> ()
//> 33: error at «»: expected '}', but the text ends [syntax]

// -----

Here it is
//> 1: error at «Here»: there is no op 'Here'; a heading or a log's own text must be removed, or start with '//' [unknown-op]
module {
}

// -----

"demo.op"() {a = "open, b = 2} : () -> ()
//> 18: error at «"open, b = 2} : () -> ()»: this string has no closing quote on its line [unterminated-string]
"demo.op"() {a = "C:\temp\x", b: 2} : () -> ()
//> 26: error at «\»: this backslash starts no escape; there are \", \\, \n, \t, and two hexadecimal digits [string-escape]
//> 32: error at «:»: expected '=' between a key and its value, but found ':' [syntax]
"demo.op"() {a = 1, b = 2, a = 3} : () -> ()
//> 28: error at «a»: the key 'a' is given twice [dictionary-duplicate-key]

// -----

// An attribute on a line of its own is not taken for the next op.
%m = arith.constant
    dense<[1, 2, 3]> : tensor<2xi32>
//> 11: error at «[1, 2, 3]»: the literal has shape 3, but 'tensor<2xi32>' has shape 2 [dense-shape-mismatch]
"demo.use"(%m) : (tensor<2xi32>) -> ()
