// print: none
// A signature is held against the operands: their types, and their number.
func.func @f(%x: tensor<6xf32>, %i: i32) {
  %0 = shop.reshape %x : (tensor<2x4xf32>) -> tensor<8xf32>
//> 21: warning at «%x»: the signature of 'shop.reshape' takes '%x' as 'tensor<2x4xf32>', but its type is 'tensor<6xf32>' [signature-mismatch]
  %1 = shop.pick %x, %i : (i32, tensor<6xf32>) -> f32
//> 18: warning at «%x»: the signature of 'shop.pick' takes '%x' as 'i32', but its type is 'tensor<6xf32>' [signature-mismatch]
  %2 = shop.pick %x, %i : (tensor<6xf32>) -> f32
//> 8: warning at «shop.pick»: 'shop.pick' has 2 operands, but its signature has 1 type for them [signature-mismatch]
  %3 = shop.call @g(%x, %i) : (tensor<6xf32>, i64) -> f32
//> 25: warning at «%i»: the signature of 'shop.call' takes '%i' as 'i64', but its type is 'i32' [signature-mismatch]
  shop.call @g(%i) : (i32, i32) -> ()
//> 3: warning at «shop.call»: 'shop.call' has 1 operand, but its signature has 2 types for them [signature-mismatch]
  %4 = shop.slice %x [0:2] : (tensor<7xf32>) -> tensor<2xf32>
//> 19: warning at «%x»: the signature of 'shop.slice' takes '%x' as 'tensor<7xf32>', but its type is 'tensor<6xf32>' [signature-mismatch]
  %5 = shop.add %4, %4 : tensor<2xf32>
  %6 = shop.reshape %5 : (tensor<3xf32>) -> tensor<1x3xf32>
//> 21: warning at «%5»: the signature of 'shop.reshape' takes '%5' as 'tensor<3xf32>', but its type is 'tensor<2xf32>' [signature-mismatch]
  return
}

// -----
// Types may be in another order than the operands, be spaced otherwise, or be those of a callee.
func.func @f(%x: tensor<6xf32>, %z: tensor<f32>, %p: !shop.box<a, b>, %g: (i32) -> i32, %i: i32) {
  %0:2 = shop.reduce(%x init: %z), (%x init: %z) : (tensor<6xf32>, tensor<6xf32>, tensor<f32>, tensor<f32>) -> (f32, f32)
  %1 = shop.open %p : (!shop.box<a,b>) -> i32
  %2 = shop.apply %g(%i) : (i32) -> i32
  %3 = shop.compare %i, %i : i32
  %4 = shop.widen %3 : (i1) -> i8
  return
}

// -----
// The ops of a function or a loop run in order.
tt.func @rows(%n: i32) {
  %sum = arith.addi %n, %square : i32
//> 25: warning at «%square»: '%square' is used before it is defined, and the ops in 'tt.func' seem to run in order [use-before-definition]
  %square = arith.muli %n, %n : i32
  shop.repeat %i = 0 to 4 {
    %own = shop.step %own : i32
//> 22: warning at «%own»: '%own' is used before it is defined, and the ops in 'shop.repeat' seem to run in order [use-before-definition]
  }
  shop.when %n {
    shop.print %late : i32
//> 16: warning at «%late»: '%late' is used before it is defined, and the ops in 'tt.func' seem to run in order [use-before-definition]
  }
  %late = shop.step %n : i32
  tt.return
}

// -----
// Those of a circuit or a graph do not.
hw.module @count(in %clock: !seq.clock, out q: i8) {
  %next = comb.add %now, %now : i8
  %now = seq.compreg %next, %clock : i8
  hw.output %now : i8
}
shop.graph {
  %a = shop.step %b : i32
  %b = shop.step %a : i32
  shop.yield %b : i32
}

// -----
// A mistyped operand is no argument of the region.
func.func @f(%input: tensor<4xf32>, %output: tensor<4xf32>, %ready: i1) {
  %0 = shop.map ins(%imput : tensor<4xf32>) outs(%output : tensor<4xf32>) (%element: f32) {
//> 21: warning at «%imput»: '%imput' is not defined here, and the op's region does not use it as an argument; did you mean '%input'? [misspelt-operand]
    shop.yield %element : f32
  }
  shop.when %raedy {
//> 13: warning at «%raedy»: '%raedy' is not defined here, and the op's region does not use it as an argument; did you mean '%ready'? [misspelt-operand]
    shop.yield
  }
  return
}

// -----
// An argument may go unused, however near its name is to another.
func.func @f(%arg0: tensor<4xf32>, %size: index) {
  shop.each %arg0 (%arg1: tensor<4xf32>) {
    shop.yield
  }
  shop.launch blocks(%sizes) in (%sized = %size) {
    shop.yield
  }
  return
}

// -----
// A line that begins no op is not joined to the one above in silence.
func.func @f(%a: i32) {
  shop.barrier
  store the value
//> 3: warning at «store»: this line does not begin as an op does, so it is read as more of 'shop.barrier' and not checked [joined-line]
  shop.barrier
  sum = arith.addi %a, %a : i32
//> 3: warning at «sum»: this line does not begin as an op does, so it is read as more of 'shop.barrier' and not checked [joined-line]
  shop.barrier
  %a : i32
//> 3: warning at «%a»: this line does not begin as an op does, so it is read as more of 'shop.barrier' and not checked [joined-line]
  return
}

// -----
// An op may go on over several lines.
func.func @f(%a: i32) {
  shop.send %a
    to %a
    after 3 : i32
  shop.copy
  ins(%a : i32)
  outs(%a : i32)
  %0 = shop.view %a : i32
  to memref<4xi8>
  %1 = shop.contract {fast}
  %a, %a : i32
  return
}
