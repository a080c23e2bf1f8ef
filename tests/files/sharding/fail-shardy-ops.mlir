sdy.mesh @grid = <["rows"=4, "cols"=2]>
sdy.mesh @twin = <["rows"=4, "cols"=2]>
sdy.mesh @line = <["all"=8]>
func.func @f(%w: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows", "cols"}, {}]>}, %plain: tensor<8x8xf32>) {
  %0 = sdy.all_gather [{"rows"}, {}] %w out_sharding=<@grid, [{"cols"}, {}]> : tensor<8x8xf32>
//> 23: error at «[{"rows"}, {}]»: 'sdy.all_gather' can take from dimension 0 only the last of its axes {"rows", "cols"}, not {"rows"} [sharding-collective]
  %1 = sdy.all_gather [{"cols"}, {}] %w out_sharding=<@grid, [{}, {}]> : tensor<8x8xf32>
//> 63: error at «{}»: 'sdy.all_gather' leaves dimension 0 split over {"rows"}, but its result is said to have {} [sharding-collective]
  %2 = sdy.all_gather [{"cols"}] %w out_sharding=<@grid, [{"rows"}, {}]> : tensor<8x8xf32>
//> 23: error at «[{"cols"}]»: 'sdy.all_gather' lists axes for 1 dimension, but its result has 2 [sharding-rank]
  %3 = sdy.all_gather [{}, {}] %plain out_sharding=<@grid, [{}, {}]> : tensor<8x8xf32>
//> 32: error at «%plain»: 'sdy.all_gather' needs an operand whose sharding is written [sharding-collective]
  %4 = sdy.all_slice [{}, {}] %w out_sharding=<@nowhere, [{}, {}]> : tensor<8x8xf32>
//> 48: error at «@nowhere»: the module has no 'sdy.mesh' named '@nowhere' [undefined-symbol]
  %5 = sdy.all_slice [{}, {"all"}] %w out_sharding=<@line, [{}, {"all"}]> : tensor<8x8xf32>
//> 52: error at «<@line, [{}, {"all"}]>»: 'sdy.all_slice' must stay on its operand's mesh, '#sdy.mesh<["rows"=4, "cols"=2]>' [sharding-collective]
  %6 = sdy.all_slice [{"cols"}, {"cols"}] %plain out_sharding=<@grid, [{"cols"}, {}]> : tensor<8x8xf32>
//> 22: error at «[{"cols"}, {"cols"}]»: "cols" is used twice, but an axis can do only one thing [sharding-axis-reused]
  %7 = sdy.all_to_all [{"cols"}: 0->2] %w out_sharding=<@grid, [{"rows"}, {"cols"}]> : tensor<8x8xf32>
//> 23: error at «[{"cols"}: 0->2]»: 'sdy.all_to_all' names dimension 2, which 'tensor<8x8xf32>' lacks [sharding-collective]
  %8 = sdy.all_to_all [] %w out_sharding=<@grid, [{"rows"}, {"cols"}]> : tensor<8x8xf32>
//> 23: error at «[]»: 'sdy.all_to_all' must move at least one axis [sharding-collective]
  %9 = sdy.collective_permute %w out_sharding=<@grid, [{"rows"}, {"cols"}]> : tensor<8x8xf32>
//> 47: error at «<@grid, [{"rows"}, {"cols"}]>»: 'sdy.collective_permute' can only hand tiles to other devices, but dimension 0 goes from 8 tiles to 4 [sharding-collective]
  %10 = sdy.collective_permute %w out_sharding=<@twin, [{"cols", "rows"}, {}]> : tensor<8x8xf32>
//> 48: error at «<@twin, [{"cols", "rows"}, {}]>»: 'sdy.collective_permute' may name another mesh than its operand's only to put the devices in another order [sharding-collective]
  %11 = sdy.all_reduce {"cols"} %w out_sharding=<@grid, [{"rows", "cols"}, {}]> : tensor<8x8xf32>
//> 24: error at «{"cols"}»: 'sdy.all_reduce' cannot work along 'cols', which splits the operand [sharding-collective]
  %12 = sdy.all_reduce {"cols", "rows"} %plain out_sharding=<@grid, [{}, {}]> : tensor<8x8xf32>
//> 24: error at «{"cols", "rows"}»: "rows" must come before "cols", as it does in the mesh [sharding-not-canonical]
  %13 = sdy.sharded_to_unreduced [{"cols"}, {}] %w out_sharding=<@grid, [{"rows"}, {}]> : tensor<8x8xf32>
//> 65: error at «<@grid, [{"rows"}, {}]>»: 'sdy.sharded_to_unreduced' leaves {"cols"} unreduced, but its result is said to have {} [sharding-collective]
  %14 = sdy.replicated_to_unreduced {} %w out_sharding=<@grid, [{"rows", "cols"}, {}]> : tensor<8x8xf32>
//> 37: error at «{}»: 'sdy.replicated_to_unreduced' needs at least one axis [sharding-collective]
  return
}

// -----
sdy.mesh @grid = <["rows"=2]>
sdy.mesh @mirror = <["rows"=2], device_ids=[1, 0]>
func.func @f(%a: tensor<8xf32>) {
  %0 = sdy.data_flow_edge %a : tensor<8xf32>
//> 27: error at «%a»: 'sdy.data_flow_edge' takes the place of its operand, so nothing else may use that [data-flow-edge]
  %1 = sdy.propagation_barrier %a allowed_direction=BOTH : tensor<8xf32>
//> 53: error at «BOTH»: 'sdy.propagation_barrier' would stop nothing if it allowed both directions [attribute-constraint]
  %2 = sdy.data_flow_edge %1 : tensor<8xf32>
//> 27: error at «%1»: 'sdy.data_flow_edge' cannot take the result of 'sdy.propagation_barrier', which has its own place for a sharding [data-flow-edge]
  %3 = sdy.named_computation<"layer">(%a) (%x: tensor<4xf32>) {
//> 39: error at «%a»: 'sdy.named_computation' has type 'tensor<8xf32>' for operand #0, but argument #0 of its body has type 'tensor<4xf32>' [entry-arguments]
    sdy.return %x : tensor<4xf32>
  } : (tensor<8xf32>) -> tensor<4xf32>
  %4 = sdy.manual_computation(%a) in_shardings=[<@grid, [{}]>] out_shardings=[<@mirror, [{}]>] manual_axes={"rows"} (%x: tensor<8xf32>) {
//> 79: error at «<@mirror, [{}]>»: 'sdy.manual_computation' has manual axes, so all its shardings must be on one mesh [sharding-manual-axes]
    sdy.return %x : tensor<8xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  %5 = demo.negate %a {sdy.sharding = #sdy.sharding<@grid, [{}]>} : tensor<8xf32>
//> 39: error at «#sdy.sharding<@grid, [{}]>»: 'demo.negate' needs a '#sdy.sharding_per_value', with a sharding for each result, but has '#sdy.sharding<@grid, [{}]>' [attribute-constraint]
  return
}

// -----
func.func @f(%a: tensor<8xf32>) {
  %0 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i], [i])->([i]) {i=8}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 43: error at «#sdy.op_sharding_rule<([i], [i])->([i]) …»: 'demo.op' has a sharding rule that is for 2 operands, but the op has 1 [sharding-rule]
  %1 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i]) {i=8, j=1}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 43: error at «#sdy.op_sharding_rule<([i, j])->([i]) {i…»: 'demo.op' has a sharding rule that gives operand #0 2 dimensions, but that is 'tensor<8xf32>' [sharding-rule]
  %2 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([ii])->([i]) {i=8}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 43: error at «#sdy.op_sharding_rule<([ii])->([i]) {i=8…»: 'demo.op' has a sharding rule that uses 'i' twice in operand #0 [sharding-rule]
  %3 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([j]) {i=8}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 43: error at «#sdy.op_sharding_rule<([i])->([j]) {i=8}…»: 'demo.op' has a sharding rule that gives 'j' no size [sharding-rule]
  %4 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=8, j=2}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 43: error at «#sdy.op_sharding_rule<([i])->([i]) {i=8,…»: 'demo.op' has a sharding rule that gives a size to 'j', which no dimension has [sharding-rule]
  %5 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=8} reduction={i}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 43: error at «#sdy.op_sharding_rule<([i])->([i]) {i=8}…»: 'demo.op' has a sharding rule that reduces 'i', so no result can have it [sharding-rule]
  %6 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([i])->([i]) {i=8} need_replication={i} permutation={i}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 43: error at «#sdy.op_sharding_rule<([i])->([i]) {i=8}…»: 'demo.op' has a sharding rule that has 'i' in both 'need_replication' and 'permutation' [sharding-rule]
  %7 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([a])->([a]) {a=8}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 67: error at «a»: expected factors, which are called 'i' to 'z' and then 'z_1', 'z_2' and so on, but found 'a' [syntax]
  %8 = "demo.op"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([j])->([j]) {j=8}>} : (tensor<8xf32>) -> tensor<8xf32>
//> 79: error at «j»: expected 'i', the next factor in order, but found 'j' [syntax]
  return
}

// -----
sdy.mesh @grid = <["rows"=2]>
func.func @f(%a: tensor<8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows"}]>}, %plain: tensor<8xf32>) {
  %0 = "demo.op"(%a) {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"rows" = operand-0 -> [result-1]}]}]>} : (tensor<8xf32>) -> tensor<8xf32>
//> 47: error at «#sdy.propagation_edges<[{step-0 = [{"row…»: 'demo.op' has an edge to result #1, which it lacks [propagation-edges]
  %1 = "demo.op"(%a) {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"cols" = operand-0 -> [result-0]}]}]>} : (tensor<8xf32>) -> tensor<8xf32>
//> 47: error at «#sdy.propagation_edges<[{step-0 = [{"col…»: 'demo.op' has an edge for "cols", which the mesh lacks [propagation-edges]
  %2 = "demo.op"(%a) {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"rows" = result-0 -> [result-0]}]}]>} : (tensor<8xf32>) -> tensor<8xf32>
//> 69: error at «<[{step-0 = [{"rows" = result-0 -> [resu…»: step 0 takes "rows" from a value to itself [propagation-edges]
  %3 = "demo.op"(%plain) {sdy.propagation_edges = #sdy.propagation_edges<[{step-0 = [{"rows" = operand-0 -> [result-0]}]}]>} : (tensor<8xf32>) -> tensor<8xf32>
//> 51: error at «#sdy.propagation_edges<[{step-0 = [{"row…»: 'demo.op' has an edge between values that have no sharding [propagation-edges]
  %4 = "demo.op"(%a) {sdy.result_propagation_edges = [0]} : (tensor<8xf32>) -> tensor<8xf32>
//> 54: error at «[0]»: 'demo.op' needs an array of '#sdy.propagation_edges' here, but has '[0]' [attribute-constraint]
  return
}
