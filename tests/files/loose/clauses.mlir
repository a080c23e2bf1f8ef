// `loc(…)` with values in it is a clause.
shop.matcher @m(%root: !shop.op) {
  shop.record @rule(%root : !shop.op) : benefit(1), loc([%root]) -> ^end
^end:
  shop.finish loc("a.py":1:2)
}

//= module {
//=   shop.matcher @m(%root: !shop.op) {
//=     shop.record @rule(%root : !shop.op) : benefit(1), loc([%root]) -> ^bb1
//=   ^bb1:  // pred: ^bb0
//=     shop.finish
//=   }
//= }

// -----
// So is `module(…)`.
func.func @f(%n: index) {
  shop.launch blocks(%b) in (%g = %n)
              module(@kernels) function(@k) {
    shop.done
  }
  return
}

//= module {
//=   func.func @f(%n: index) {
//=     shop.launch blocks(%b) in (%g = %n)
//=                 module(@kernels) function(@k) {
//=       shop.done
//=     }
//=     return
//=   }
//= }

// -----
// A result may be tied to an argument or an operand.
util.func private @in_place(%buffer: tensor<4xf32>, %count: i32) -> %buffer
util.func private @cast(%buffer: tensor<4xf32>) -> (%buffer as tensor<4xi32>, i32)
util.func @run(%x: tensor<?xf32>, %n: index) -> %x {
  %0 = flow.dispatch @lib::@step(%x) : (tensor<?xf32>{%n}) -> %x{%n}
  %1 = flow.tensor.update %x, %0[%n] : tensor<?xf32>{%n} -> %0 as tensor<?xf32>{%n}
  util.return %1 : tensor<?xf32>
}

//= module {
//=   util.func private @in_place(%buffer: tensor<4xf32>, %count: i32) -> %buffer
//=   util.func private @cast(%buffer: tensor<4xf32>) -> (%buffer as tensor<4xi32>, i32)
//=   util.func @run(%x: tensor<?xf32>, %n: index) -> %x {
//=     %0 = flow.dispatch @lib::@step(%x) : (tensor<?xf32>{%n}) -> %x{%n}
//=     %1 = flow.tensor.update %x, %0[%n] : tensor<?xf32>{%n} -> %0 as tensor<?xf32>{%n}
//=     util.return %1 : tensor<?xf32>
//=   }
//= }

// -----
// A list of slices in braces is no region.
util.func @run(%x: !stream.resource<external>, %n: index) {
  stream.cmd.dispatch @lib::@copy {
    ro %x[%n for %n] : !stream.resource<external>{%n},
    wo %x[%n for %n] : !stream.resource<external>{%n}
  }
  stream.cmd.dispatch @lib::@fill {
    rw %x[%n for %n] : !stream.resource<external>{%n}
  }
  util.return
}

//= module {
//=   util.func @run(%x: !stream.resource<external>, %n: index) {
//=     stream.cmd.dispatch @lib::@copy {
//=       ro %x[%n for %n] : !stream.resource<external>{%n},
//=       wo %x[%n for %n] : !stream.resource<external>{%n}
//=     }
//=     stream.cmd.dispatch @lib::@fill {
//=       rw %x[%n for %n] : !stream.resource<external>{%n}
//=     }
//=     util.return
//=   }
//= }
