// Forward through a product, across to a bias, and backward from the result.
// passes: propagate-shardings
sdy.mesh @grid = <["data"=2, "model"=4]>
func.func @layer(%x: tensor<8x16xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}, {}]>}, %w: tensor<16x32xf32>, %b: tensor<32xf32>)
    -> (tensor<8x32xf32> {sdy.sharding = #sdy.sharding<@grid, [{?}, {"model"}]>}) {
  %product = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x32xf32>) -> tensor<8x32xf32>
  %rows = stablehlo.broadcast_in_dim %b, dims = [1] : (tensor<32xf32>) -> tensor<8x32xf32>
  %sum = stablehlo.add %product, %rows : tensor<8x32xf32>
  return %sum : tensor<8x32xf32>
}

//= module {
//=   sdy.mesh @grid = <["data"=2, "model"=4]>
//=   func.func @layer(%arg0: tensor<8x16xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}, {}]>}, %arg1: tensor<16x32xf32> {sdy.sharding = #sdy.sharding<@grid, [{}, {"model"}]>}, %arg2: tensor<32xf32> {sdy.sharding = #sdy.sharding<@grid, [{"model"}]>}) -> (tensor<8x32xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}, {"model"}]>}) {
//=     %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"data"}, {"model"}]>]>} : (tensor<8x16xf32>, tensor<16x32xf32>) -> tensor<8x32xf32>
//=     %1 = stablehlo.broadcast_in_dim %arg2, dims = [1] {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"data"}, {"model"}]>]>} : (tensor<32xf32>) -> tensor<8x32xf32>
//=     %2 = stablehlo.add %0, %1 {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"data"}, {"model"}]>]>} : tensor<8x32xf32>
//=     return %2 : tensor<8x32xf32>
//=   }
//= }

// -----
// A reshape cuts an axis in two, and its last dimension lines up again after two that do not.
// passes: propagate-shardings
sdy.mesh @line = <["all"=8]>
func.func @reshapes(%a: tensor<32xf32> {sdy.sharding = #sdy.sharding<@line, [{"all"}]>}, %b: tensor<5x3x16xf32> {sdy.sharding = #sdy.sharding<@line, [{}, {}, {"all"}]>})
    -> (tensor<2x16xf32>, tensor<3x5x16xf32>) {
  %0 = stablehlo.reshape %a : (tensor<32xf32>) -> tensor<2x16xf32>
  %1 = stablehlo.reshape %b : (tensor<5x3x16xf32>) -> tensor<3x5x16xf32>
  return %0, %1 : tensor<2x16xf32>, tensor<3x5x16xf32>
}

//= module {
//=   sdy.mesh @line = <["all"=8]>
//=   func.func @reshapes(%arg0: tensor<32xf32> {sdy.sharding = #sdy.sharding<@line, [{"all"}]>}, %arg1: tensor<5x3x16xf32> {sdy.sharding = #sdy.sharding<@line, [{}, {}, {"all"}]>}) -> (tensor<2x16xf32> {sdy.sharding = #sdy.sharding<@line, [{"all":(1)2}, {"all":(2)4}]>}, tensor<3x5x16xf32> {sdy.sharding = #sdy.sharding<@line, [{}, {}, {"all"}]>}) {
//=     %0 = stablehlo.reshape %arg0 {sdy.sharding = #sdy.sharding_per_value<[<@line, [{"all":(1)2}, {"all":(2)4}]>]>} : (tensor<32xf32>) -> tensor<2x16xf32>
//=     %1 = stablehlo.reshape %arg1 {sdy.sharding = #sdy.sharding_per_value<[<@line, [{}, {}, {"all"}]>]>} : (tensor<5x3x16xf32>) -> tensor<3x5x16xf32>
//=     return %0, %1 : tensor<2x16xf32>, tensor<3x5x16xf32>
//=   }
//= }

// -----
// The earlier priority wins, and a group carries the result to a value that no op joins it to.
// passes: propagate-shardings
sdy.mesh @grid = <["data"=2, "model"=4]>
func.func @steered(%a: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}p1]>}, %b: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"model"}p0]>}, %c: tensor<8xf32>)
    -> (tensor<8xf32>, tensor<8xf32>) {
  %0 = stablehlo.multiply %a, %b : tensor<8xf32>
  %1 = stablehlo.tanh %c : tensor<8xf32>
  %2 = sdy.propagation_barrier %1 allowed_direction=BACKWARD : tensor<8xf32>
  sdy.sharding_group %0 group_id=7 : tensor<8xf32>
  sdy.sharding_group %1 group_id=7 : tensor<8xf32>
  return %0, %2 : tensor<8xf32>, tensor<8xf32>
}

//= module {
//=   sdy.mesh @grid = <["data"=2, "model"=4]>
//=   func.func @steered(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"model"}]>}, %arg2: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"model"}]>}) -> (tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"model"}]>}, tensor<8xf32>) {
//=     %0 = stablehlo.multiply %arg0, %arg1 {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"model"}]>]>} : tensor<8xf32>
//=     %1 = stablehlo.tanh %arg2 {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"model"}]>]>} : tensor<8xf32>
//=     %2 = sdy.propagation_barrier %1 allowed_direction=BACKWARD : tensor<8xf32>
//=     sdy.sharding_group %0 group_id=7 : tensor<8xf32>
//=     sdy.sharding_group %1 group_id=7 : tensor<8xf32>
//=     return %0, %2 : tensor<8xf32>, tensor<8xf32>
//=   }
//= }

// -----
// Only the free axis enters a manual computation, and a loop's body decides how the loop's operand is split.
// passes: propagate-shardings
sdy.mesh @grid = <["data"=2, "model"=4]>
func.func @nested(%a: tensor<16xf32>, %go: tensor<i1>) -> tensor<16xf32> {
  %0 = sdy.manual_computation(%a) in_shardings=[<@grid, [{"data", ?}]>] out_shardings=[<@grid, [{"data", ?}]>] manual_axes={"data"} (%part: tensor<8xf32>) {
    %inner = stablehlo.tanh %part : tensor<8xf32>
    sdy.return %inner : tensor<8xf32>
  } : (tensor<16xf32>) -> tensor<16xf32>
  %1 = stablehlo.while(%carried = %0) : tensor<16xf32>
  cond {
    stablehlo.return %go : tensor<i1>
  } do {
    %next = sdy.sharding_constraint %carried <@grid, [{"data", "model", ?}]> : tensor<16xf32>
    stablehlo.return %next : tensor<16xf32>
  }
  return %1 : tensor<16xf32>
}

//= module {
//=   sdy.mesh @grid = <["data"=2, "model"=4]>
//=   func.func @nested(%arg0: tensor<16xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data", "model"}]>}, %arg1: tensor<i1>) -> (tensor<16xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data", "model"}]>}) {
//=     %0 = sdy.manual_computation(%arg0) in_shardings=[<@grid, [{"data", "model"}]>] out_shardings=[<@grid, [{"data", "model"}]>] manual_axes={"data"} (%arg2: tensor<8xf32>) {
//=       %2 = stablehlo.tanh %arg2 {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"model"}]>]>} : tensor<8xf32>
//=       sdy.return %2 : tensor<8xf32>
//=     } : (tensor<16xf32>) -> tensor<16xf32>
//=     %1 = stablehlo.while(%iterArg = %0) : tensor<16xf32> attributes {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"data", "model"}]>]>}
//=     cond {
//=       stablehlo.return %arg1 : tensor<i1>
//=     } do {
//=       %2 = sdy.sharding_constraint %iterArg <@grid, [{"data", "model"}]> : tensor<16xf32>
//=       stablehlo.return %2 : tensor<16xf32>
//=     }
//=     return %1 : tensor<16xf32>
//=   }
//= }

// -----
// Calls that disagree leave their callee as it is.
// passes: propagate-shardings
sdy.mesh @grid = <["data"=2, "model"=4]>
func.func private @shared(%v: tensor<8xf32>) -> tensor<8xf32> {
  %0 = stablehlo.tanh %v : tensor<8xf32>
  return %0 : tensor<8xf32>
}
func.func @twice(%a: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}]>}, %b: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"model"}]>}) {
  %0 = call @shared(%a) : (tensor<8xf32>) -> tensor<8xf32>
  %1 = call @shared(%b) : (tensor<8xf32>) -> tensor<8xf32>
  return
}

//= module {
//=   sdy.mesh @grid = <["data"=2, "model"=4]>
//=   func.func private @shared(%arg0: tensor<8xf32>) -> tensor<8xf32> {
//=     %0 = stablehlo.tanh %arg0 : tensor<8xf32>
//=     return %0 : tensor<8xf32>
//=   }
//=   func.func @twice(%arg0: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}]>}, %arg1: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"model"}]>}) {
//=     %0 = call @shared(%arg0) {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"data"}]>]>} : (tensor<8xf32>) -> tensor<8xf32>
//=     %1 = call @shared(%arg1) {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"model"}]>]>} : (tensor<8xf32>) -> tensor<8xf32>
//=     return
//=   }
//= }

// -----
// A custom call stops it, unless it has a rule.
// passes: propagate-shardings
sdy.mesh @grid = <["data"=2, "model"=4]>
func.func @kernels(%a: tensor<8x4xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}, {"model"}]>}) -> (tensor<8x4xf32>, tensor<4x8xf32>) {
  %0 = stablehlo.custom_call @opaque(%a) : (tensor<8x4xf32>) -> tensor<8x4xf32>
//> 8: note at «stablehlo.custom_call»: no sharding was propagated through 'stablehlo.custom_call', for which irpad has no rule [propagation-stops]
  %1 = stablehlo.custom_call @flip(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([j, i]) {i=8, j=4} blocked_propagation={j}, custom>} : (tensor<8x4xf32>) -> tensor<4x8xf32>
  return %0, %1 : tensor<8x4xf32>, tensor<4x8xf32>
}

//= module {
//=   sdy.mesh @grid = <["data"=2, "model"=4]>
//=   func.func @kernels(%arg0: tensor<8x4xf32> {sdy.sharding = #sdy.sharding<@grid, [{"data"}, {"model"}]>}) -> (tensor<8x4xf32>, tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{}, {"data"}]>}) {
//=     %0 = stablehlo.custom_call @opaque(%arg0) : (tensor<8x4xf32>) -> tensor<8x4xf32>
//=     %1 = stablehlo.custom_call @flip(%arg0) {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{}, {"data"}]>]>, sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([j, i]) {i=8, j=4} blocked_propagation={j}, custom>} : (tensor<8x4xf32>) -> tensor<4x8xf32>
//=     return %0, %1 : tensor<8x4xf32>, tensor<4x8xf32>
//=   }
//= }

// -----
// XLA's notation is written back as it came.
// passes: propagate-shardings
func.func @strings(%x: tensor<8x16xf32> {mhlo.sharding = "{devices=[2,1,4]<=[8] last_tile_dim_replicate}"}, %w: tensor<16x32xf32> {mhlo.sharding = "{devices=[1,4,2]<=[2,4]T(1,0) last_tile_dim_replicate}"}) -> tensor<32x8xf32> {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<8x16xf32>, tensor<16x32xf32>) -> tensor<8x32xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<8x32xf32>) -> tensor<32x8xf32>
  return %1 : tensor<32x8xf32>
}

//= module {
//=   func.func @strings(%arg0: tensor<8x16xf32> {mhlo.sharding = "{devices=[2,1,4]<=[8] last_tile_dim_replicate}"}, %arg1: tensor<16x32xf32> {mhlo.sharding = "{devices=[1,4,2]<=[2,4]T(1,0) last_tile_dim_replicate}"}) -> (tensor<32x8xf32> {mhlo.sharding = "{devices=[4,2]<=[2,4]T(1,0)}"}) {
//=     %0 = stablehlo.dot_general %arg0, %arg1, contracting_dims = [1] x [0] {mhlo.sharding = "{devices=[2,4]<=[8]}"} : (tensor<8x16xf32>, tensor<16x32xf32>) -> tensor<8x32xf32>
//=     %1 = stablehlo.transpose %0, dims = [1, 0] {mhlo.sharding = "{devices=[4,2]<=[2,4]T(1,0)}"} : (tensor<8x32xf32>) -> tensor<32x8xf32>
//=     return %1 : tensor<32x8xf32>
//=   }
//= }
