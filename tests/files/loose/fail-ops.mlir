// Known ops are verified inside unknown ones.
func.func @f(%n: index) {
  demo.for %i = 0 to %n {
    %0 = arith.addf %n, %n : index
//> 21: error at «%n»: 'arith.addf' needs operand #0 (lhs) to be a float, or a vector or tensor of them, but it is 'index' [operand-type]
    func.call @nowhere() : () -> ()
//> 15: error at «@nowhere»: 'func.call' refers to '@nowhere', but the 'builtin.module' around it has no function of that name [undefined-symbol]
  }
  return
}

// -----

// A full signature settles a type. Any other type gives way to the first use.
func.func @f(%x: i32) {
  %sure = demo.convert %x : (i32) -> f32
  %guessed = demo.compare %x, %x : i32
  %0 = arith.addi %sure, %sure : i32
//> 19: error at «%sure»: '%sure' is used as 'i32', but its type is 'f32' [value-type-mismatch]
  %1 = arith.andi %guessed, %guessed : i1
  %2 = arith.addi %guessed, %guessed : i32
//> 19: error at «%guessed»: '%guessed' is used as 'i32', but its type is 'i1' [value-type-mismatch]
  return
}

// -----

// Typos in what is known.
func.func @f(%x: i32) {
  %0 = arith.addii %x, %x : i32
//> 8: error at «arith.addii»: the dialect 'arith' has no op 'addii'; did you mean 'arith.addi'? [unknown-op]
  %1 = demo.cast %x {n = 300 : i8} : i32 to tensor<4xf33>
//> 26: error at «300»: 300 is out of range: 'i8' holds -128 to 127 [integer-out-of-range]
//> 54: error at «f33»: there is no type 'f33'; did you mean 'f32'? [unknown-type]
  retrun
//> 3: error at «retrun»: there is no op 'retrun'; did you mean 'return'? [unknown-op]
}

// -----

func.func @f(%x: i32) {
  %0 = demo.add %x, %1 : i32
//> 21: error at «%1»: 'demo.add' uses '%1' before it is defined [dominance]
  %1 = demo.pad(%x, [1, 2] : i32
//> 33: error at «»: expected ')', but the line ends [syntax]
  %2 = demo.apply #nowhere(%x))
//> 19: error at «#nowhere»: no alias '#nowhere' is defined above this [undefined-alias]
//> 31: error at «)»: this ')' closes nothing [unbalanced-brackets]
  return
}

// -----

// An excerpt.
    %5 = demo.dot %3, %4 : (tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
//> 19: error at «%3»: '%3' is not defined here [undefined-value]
//> 23: error at «%4»: '%4' is not defined here [undefined-value]
    demo.for %i = 0 to %n {
//> 24: error at «%n»: '%n' is not defined here [undefined-value]
      demo.store %5[%i]
//> 24: error at «»: expected '}', but the text ends [syntax]
