// Meshes print in one spelling, and a list of ids in their natural order is dropped.
sdy.mesh @grid = <["x" = 4,"y" = 2]> {note}
sdy.mesh @turned = #sdy.mesh<["x"=2], device_ids=[1,0]>
sdy.mesh @natural = <["x"=2], device_ids=[0, 1]>
sdy.mesh @one = <[], device_ids=[7]>
sdy.mesh @"not yet" = <[]>

//= module {
//=   sdy.mesh @grid = <["x"=4, "y"=2]> {note}
//=   sdy.mesh @turned = <["x"=2], device_ids=[1, 0]>
//=   sdy.mesh @natural = <["x"=2]>
//=   sdy.mesh @one = <[], device_ids=[7]>
//=   sdy.mesh @"not yet" = <[]>
//= }

// -----

sdy.mesh @m = <["x"=8, "y"=2, "z"=2]>
func.func @f(%a: tensor<5x?xf32> {sdy.sharding = #sdy.sharding<@m, [{"y","x":(2)2,?}p1, {?}], unreduced=max{"z"}, replicated={"x":(1)2}>},
             %token: !demo.token {sdy.sharding = #sdy.sharding<@m, []>}) {
  %b = sdy.sharding_constraint %a <@m, [{"x":(2)4, "x":(1)2}, {}]> {note} : tensor<5x?xf32>
  %c = sdy.reshard %b <mesh<["a"=32]>, [{}, {"a"}]> : tensor<5x?xf32>
  %d = "demo.wrap"(%c) {sdy.sharding = #sdy.sharding_per_value<[<@m, [{"x"}, {}]>]>} : (tensor<5x?xf32>) -> tuple<tensor<5x?xf32>>
  "demo.log"(%c) {sdy.sharding = #sdy.sharding_per_value<[<mesh<[], device_ids=[0]>, []>]>, sdy.rule = #sdy.op_sharding_rule<([i])->([i]) {i=2}>} : (tensor<5x?xf32>) -> ()
  return
}

//= module {
//=   sdy.mesh @m = <["x"=8, "y"=2, "z"=2]>
//=   func.func @f(%arg0: tensor<5x?xf32> {sdy.sharding = #sdy.sharding<@m, [{"y", "x":(2)2, ?}p1, {?}], replicated={"x":(1)2}, unreduced=max{"z"}>}, %arg1: !demo.token {sdy.sharding = #sdy.sharding<@m, []>}) {
//=     %0 = sdy.sharding_constraint %arg0 <@m, [{"x":(2)4, "x":(1)2}, {}]> {note} : tensor<5x?xf32>
//=     %1 = sdy.reshard %0 <mesh<["a"=32]>, [{}, {"a"}]> : tensor<5x?xf32>
//=     %2 = "demo.wrap"(%1) {sdy.sharding = #sdy.sharding_per_value<[<@m, [{"x"}, {}]>]>} : (tensor<5x?xf32>) -> tuple<tensor<5x?xf32>>
//=     "demo.log"(%1) {sdy.rule = #sdy.op_sharding_rule<([i])->([i]) {i=2}>, sdy.sharding = #sdy.sharding_per_value<[<mesh<[], device_ids=[0]>, []>]>} : (tensor<5x?xf32>) -> ()
//=     return
//=   }
//= }

// -----

sdy.mesh @m = <["x"=2, "y"=2]>
func.func @nested(%a: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %b = sdy.manual_computation(%a) in_shardings=[<@m, [{"x", "y"}, {}]>] out_shardings=[<@m, [{"x"}, {}]>] manual_axes={"x"} (%half: tensor<4x6xf32>) {
    %c = sdy.manual_computation(%half) in_shardings=[<@m, [{}, {"y"}]>] out_shardings=[<@m, [{}, {"y"}]>] manual_axes={"y"} (%quarter: tensor<4x3xf32>) {
      sdy.return %quarter : tensor<4x3xf32>
    } {note} : (tensor<4x6xf32>) -> tensor<4x6xf32>
    sdy.return %c : tensor<4x6xf32>
  } : (tensor<8x6xf32>) -> tensor<8x6xf32>
  return %b : tensor<8x6xf32>
}

//= module {
//=   sdy.mesh @m = <["x"=2, "y"=2]>
//=   func.func @nested(%arg0: tensor<8x6xf32>) -> tensor<8x6xf32> {
//=     %0 = sdy.manual_computation(%arg0) in_shardings=[<@m, [{"x", "y"}, {}]>] out_shardings=[<@m, [{"x"}, {}]>] manual_axes={"x"} (%arg1: tensor<4x6xf32>) {
//=       %1 = sdy.manual_computation(%arg1) in_shardings=[<@m, [{}, {"y"}]>] out_shardings=[<@m, [{}, {"y"}]>] manual_axes={"y"} (%arg2: tensor<4x3xf32>) {
//=         sdy.return %arg2 : tensor<4x3xf32>
//=       } {note} : (tensor<4x6xf32>) -> tensor<4x6xf32>
//=       sdy.return %1 : tensor<4x6xf32>
//=     } : (tensor<8x6xf32>) -> tensor<8x6xf32>
//=     return %0 : tensor<8x6xf32>
//=   }
//= }

// -----

// print: generic
sdy.mesh @m = <["x"=2]>
sdy.manual_computation() in_shardings=[] out_shardings=[<@m, [{"x"}]>] manual_axes={"x"} () {
  %part = "demo.make"() : () -> tensor<1xf32>
  sdy.return %part : tensor<1xf32>
} : () -> tensor<2xf32>

//= "builtin.module"() ({
//=   "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "m"}> : () -> ()
//=   %0 = "sdy.manual_computation"() <{in_shardings = #sdy.sharding_per_value<[]>, manual_axes = #sdy<manual_axes{"x"}>, out_shardings = #sdy.sharding_per_value<[<@m, [{"x"}]>]>}> ({
//=     %1 = "demo.make"() : () -> tensor<1xf32>
//=     "sdy.return"(%1) : (tensor<1xf32>) -> ()
//=   }) : () -> tensor<2xf32>
//= }) : () -> ()

// -----
// A type that has no definition here may have any rank.
sdy.mesh @grid = <["x"=2]>
func.func private @stage(!demo.tiles<tensor<6x2xf32>> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>})

//= module {
//=   sdy.mesh @grid = <["x"=2]>
//=   func.func private @stage(!demo.tiles<tensor<6x2xf32>> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>})
//= }
