// passes: cse
// Constants that were cut short or left out may differ, however alike they look.
func.func @f() {
  %0 = arith.constant dense<[1, 2, ...]> : tensor<4xi32>
  %1 = arith.constant dense<[1, 2, ...]> : tensor<4xi32>
  %2 = arith.constant dense_resource<__elided__> : tensor<4xi32>
  %3 = arith.constant dense_resource<__elided__> : tensor<4xi32>
  %4 = arith.constant dense_resource<w> : tensor<1xi32>
  %5 = arith.constant dense_resource<w> : tensor<1xi32>
  shop.use %0, %1, %2, %3, %4, %5
  return
}
{-# dialect_resources: {builtin: {w: "0x0400000007000000"}} #-}

//= module {
//=   func.func @f() {
//=     %0 = arith.constant dense<[1, 2, ...]> : tensor<4xi32>
//=     %1 = arith.constant dense<[1, 2, ...]> : tensor<4xi32>
//=     %2 = arith.constant dense_resource<__elided__> : tensor<4xi32>
//=     %3 = arith.constant dense_resource<__elided__> : tensor<4xi32>
//=     %4 = arith.constant dense_resource<w> : tensor<1xi32>
//=     shop.use %0, %1, %2, %3, %4, %4
//=     return
//=   }
//= }
//=
//= {-# dialect_resources: {builtin: {w: "0x0400000007000000"}} #-}

// -----
// passes: cse,dce
// TensorFlow keeps the unused nodes of a function.
tfg.func @f(%x: tensor<f32> {tfg.name = "x"}) -> (tensor<f32> {tfg.name = "r"}) {
  %a, %ca = Neg(%x) name("a") {T = f32} : (tensor<f32>) -> (tensor<f32>)
  %b, %cb = Abs(%x) name("b") {T = f32} : (tensor<f32>) -> (tensor<f32>)
  return(%a) : tensor<f32>
}

//= module {
//=   tfg.func @f(%x: tensor<f32> {tfg.name = "x"})
//=        -> (tensor<f32> {tfg.name = "r"})
//=    {
//=     %Neg, %ctl = Neg(%x) name("a") {T = f32} : (tensor<f32>) -> (tensor<f32>)
//=     %Abs, %ctl_0 = Abs(%x) name("b") {T = f32} : (tensor<f32>) -> (tensor<f32>)
//=     return(%Neg) : tensor<f32>
//=   }
//= }

// -----
// passes: symbol-dce
// A symbol stays if an unknown attribute or type names it, or an alias that such text uses.
#callee = @aliased
#loose = [@loosely]
func.func private @named()
func.func private @"in a type"()
func.func private @aliased()
func.func private @loosely()
func.func private @dead()
func.func @f(%x: !shop.handle<@"in a type">) attributes {shop.a = #shop.info<[@named]>, shop.b = #shop.info<#callee>} {
  shop.call #loose
  return
}

//= #callee = @aliased
//= #loose = [@loosely]
//= module {
//=   func.func private @named()
//=   func.func private @"in a type"()
//=   func.func private @aliased()
//=   func.func private @loosely()
//=   func.func @f(%x: !shop.handle<@"in a type">) attributes {shop.a = #shop.info<[@named]>, shop.b = #shop.info<#callee>} {
//=     shop.call #loose
//=     return
//=   }
//= }
