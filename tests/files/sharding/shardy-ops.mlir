// print: generic
sdy.mesh @grid = <["rows"=4, "cols"=2]>
sdy.mesh @mirror = <["rows"=4, "cols"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>
func.func @collectives(%w: tensor<16x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows"}, {"cols"}]>}, %plain: tensor<16x8xf32>) {
  %half = sdy.all_gather [{"rows":(2)2}, {"cols"}] %w out_sharding=<@grid, [{"rows":(1)2}, {}]> : tensor<16x8xf32>
  %again = sdy.all_slice [{"rows":(2)2, "cols"}, {}] %half out_sharding=<@grid, [{"rows", "cols"}, {}]> : tensor<16x8xf32>
  %moved = sdy.all_to_all [{"cols"}: 0->1] %again out_sharding=<@grid, [{"rows"}, {"cols"}]> : tensor<16x8xf32>
  %there = sdy.collective_permute %moved out_sharding=<@mirror, [{"rows"}, {"cols"}]> : tensor<16x8xf32>
  %terms = sdy.sharded_to_unreduced [{}, {"cols"}] %w out_sharding=<@grid, [{"rows"}, {}], unreduced={"cols"}> : tensor<16x8xf32>
  %total = sdy.all_reduce {"cols"} %terms out_sharding=<@grid, [{"rows"}, {}]> : tensor<16x8xf32>
  %zeros = sdy.replicated_to_unreduced {"cols"} %total out_sharding=<@grid, [{"rows"}, {}], unreduced={"cols"}> : tensor<16x8xf32>
  %parts = sdy.reduce_scatter [{}, {"cols"}] %plain out_sharding=<@grid, [{}, {"cols"}]> : tensor<16x8xf32>
  return
}

//= "builtin.module"() ({
//=   "sdy.mesh"() <{mesh = #sdy.mesh<["rows"=4, "cols"=2]>, sym_name = "grid"}> : () -> ()
//=   "sdy.mesh"() <{mesh = #sdy.mesh<["rows"=4, "cols"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>, sym_name = "mirror"}> : () -> ()
//=   "func.func"() <{arg_attrs = [{sdy.sharding = #sdy.sharding<@grid, [{"rows"}, {"cols"}]>}, {}], function_type = (tensor<16x8xf32>, tensor<16x8xf32>) -> (), sym_name = "collectives"}> ({
//=   ^bb0(%arg0: tensor<16x8xf32>, %arg1: tensor<16x8xf32>):
//=     %0 = "sdy.all_gather"(%arg0) <{gathering_axes = #sdy<list_of_axis_ref_lists[{"rows":(2)2}, {"cols"}]>, out_sharding = #sdy.sharding<@grid, [{"rows":(1)2}, {}]>}> : (tensor<16x8xf32>) -> tensor<16x8xf32>
//=     %1 = "sdy.all_slice"(%0) <{out_sharding = #sdy.sharding<@grid, [{"rows", "cols"}, {}]>, slicing_axes = #sdy<list_of_axis_ref_lists[{"rows":(2)2, "cols"}, {}]>}> : (tensor<16x8xf32>) -> tensor<16x8xf32>
//=     %2 = "sdy.all_to_all"(%1) <{out_sharding = #sdy.sharding<@grid, [{"rows"}, {"cols"}]>, params = #sdy<all_to_all_param_list[{"cols"}: 0->1]>}> : (tensor<16x8xf32>) -> tensor<16x8xf32>
//=     %3 = "sdy.collective_permute"(%2) <{out_sharding = #sdy.sharding<@mirror, [{"rows"}, {"cols"}]>}> : (tensor<16x8xf32>) -> tensor<16x8xf32>
//=     %4 = "sdy.sharded_to_unreduced"(%arg0) <{axes = #sdy<list_of_axis_ref_lists[{}, {"cols"}]>, out_sharding = #sdy.sharding<@grid, [{"rows"}, {}], unreduced={"cols"}>}> : (tensor<16x8xf32>) -> tensor<16x8xf32>
//=     %5 = "sdy.all_reduce"(%4) <{out_sharding = #sdy.sharding<@grid, [{"rows"}, {}]>, reduction_axes = #sdy<axis_ref_list{"cols"}>}> : (tensor<16x8xf32>) -> tensor<16x8xf32>
//=     %6 = "sdy.replicated_to_unreduced"(%5) <{axes = #sdy<axis_ref_list{"cols"}>, out_sharding = #sdy.sharding<@grid, [{"rows"}, {}], unreduced={"cols"}>}> : (tensor<16x8xf32>) -> tensor<16x8xf32>
//=     %7 = "sdy.reduce_scatter"(%arg1) <{out_sharding = #sdy.sharding<@grid, [{}, {"cols"}]>, reduce_scatter_axes = #sdy<list_of_axis_ref_lists[{}, {"cols"}]>}> : (tensor<16x8xf32>) -> tensor<16x8xf32>
//=     "func.return"() : () -> ()
//=   }) : () -> ()
//= }) : () -> ()

// -----
// print: generic
sdy.mesh @grid = <["rows"=4, "cols"=2]>
func.func @steering(%a: tensor<8xf32>) -> tensor<8xf32> {
  %edge = sdy.data_flow_edge %a sharding=<@grid, [{"rows", ?}]> : tensor<8xf32>
  %one = sdy.constant dense<1.0> : tensor<8xf32>
  sdy.sharding_group %one group_id=3 : tensor<8xf32>
  %kept = sdy.propagation_barrier %edge allowed_direction=FORWARD : tensor<8xf32>
  %out = sdy.named_computation<"layer">(%kept) out_shardings=[<@grid, [{"cols"}]>] (%x: tensor<8xf32>) {
    sdy.return %x : tensor<8xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  return %out : tensor<8xf32>
}

//= "builtin.module"() ({
//=   "sdy.mesh"() <{mesh = #sdy.mesh<["rows"=4, "cols"=2]>, sym_name = "grid"}> : () -> ()
//=   "func.func"() <{function_type = (tensor<8xf32>) -> tensor<8xf32>, sym_name = "steering"}> ({
//=   ^bb0(%arg0: tensor<8xf32>):
//=     %0 = "sdy.data_flow_edge"(%arg0) <{sharding = #sdy.sharding<@grid, [{"rows", ?}]>}> : (tensor<8xf32>) -> tensor<8xf32>
//=     %1 = "sdy.constant"() <{value = dense<1.000000e+00> : tensor<8xf32>}> : () -> tensor<8xf32>
//=     "sdy.sharding_group"(%1) <{group_id = 3 : i64}> : (tensor<8xf32>) -> ()
//=     %2 = "sdy.propagation_barrier"(%0) <{allowed_direction = 1 : i32}> : (tensor<8xf32>) -> tensor<8xf32>
//=     %3 = "sdy.named_computation"(%2) <{name = "layer", out_shardings = #sdy.sharding_per_value<[<@grid, [{"cols"}]>]>}> ({
//=     ^bb0(%arg1: tensor<8xf32>):
//=       "sdy.return"(%arg1) : (tensor<8xf32>) -> ()
//=     }) : (tensor<8xf32>) -> tensor<8xf32>
//=     "func.return"(%3) : (tensor<8xf32>) -> ()
//=   }) : () -> ()
//= }) : () -> ()

// -----
// In a manual computation, a collective sees only the axes that are still free.
// print: none
sdy.mesh @grid = <["rows"=4, "cols"=2]>
func.func @inside(%a: tensor<16xf32>) {
  sdy.manual_computation(%a) in_shardings=[<@grid, [{"rows", "cols"}]>] out_shardings=[] manual_axes={"rows"} (%part: tensor<4xf32>) {
    %whole = sdy.all_gather [{"cols"}] %part out_sharding=<@grid, [{}]> : tensor<4xf32>
    sdy.return
  } : (tensor<16xf32>) -> ()
  return
}

// -----
sdy.mesh @grid = <["rows"=4, "cols"=2]>
func.func @rules(%a: tensor<8x4xf32> {sdy.sharding = #sdy.sharding<@grid, [{"rows"}, {}]>}) {
  %sum = "demo.fold"(%a) {sdy.sharding_rule = #sdy.op_sharding_rule<([ij,k])->([i,j]) {i=2,j=4,k=4} reduction={k} permutation={j} blocked_propagation={j}, custom>} : (tensor<8x4xf32>) -> tensor<2x4xf32>
  %same = "demo.copy"(%a) {sdy.propagation_edges = #sdy.propagation_edges<[{step-4 = [{"rows" = operand-0 -> [result-0]}]}]>} : (tensor<8x4xf32>) -> tensor<8x4xf32>
  "demo.parts"() {a = #sdy<mesh_axis"x"=2>, b = #sdy<sub_axis_info(2)4>, c = #sdy<dim_mapping izz_2>, d = #sdy<tensor_mapping[i, jk]>, e = #sdy<all_to_all_param{"x"}: 1->0>, f = #sdy<edge_value_ref result-2>} : () -> ()
  return
}

//= "builtin.module"() ({
//=   "sdy.mesh"() <{mesh = #sdy.mesh<["rows"=4, "cols"=2]>, sym_name = "grid"}> : () -> ()
//=   "func.func"() <{arg_attrs = [{sdy.sharding = #sdy.sharding<@grid, [{"rows"}, {}]>}], function_type = (tensor<8x4xf32>) -> (), sym_name = "rules"}> ({
//=   ^bb0(%arg0: tensor<8x4xf32>):
//=     %0 = "demo.fold"(%arg0) {sdy.sharding_rule = #sdy.op_sharding_rule<([ij, k])->([i, j]) {i=2, j=4, k=4} reduction={k} permutation={j} blocked_propagation={j}, custom>} : (tensor<8x4xf32>) -> tensor<2x4xf32>
//=     %1 = "demo.copy"(%arg0) {sdy.propagation_edges = #sdy.propagation_edges<[{step-4 = [{"rows" = operand-0 -> [result-0]}]}]>} : (tensor<8x4xf32>) -> tensor<8x4xf32>
//=     "demo.parts"() {a = #sdy<mesh_axis"x"=2>, b = #sdy<sub_axis_info(2)4>, c = #sdy<dim_mapping izz_2>, d = #sdy<tensor_mapping[i, jk]>, e = #sdy<all_to_all_param{"x"}: 1->0>, f = #sdy<edge_value_ref result-2>} : () -> ()
//=     "func.return"() : () -> ()
//=   }) : () -> ()
//= }) : () -> ()

// -----
// Shardings that travel through HLO as strings.
// print: none
module attributes {mhlo.frontend_attributes = {xla.sdy.meshes = "{grid = #sdy.mesh<[\22rows\22=4]>}"}} {
  func.func private @fine(tensor<8xf32> {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@grid, [{\22rows\22}]>"}})
  func.func private @axis(tensor<8xf32> {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@grid, [{\22cols\22}]>"}})
//> 89: warning at «"#sdy.sharding<@grid, [{\22cols\22}]>"»: the mesh has no axis "cols", only "rows" [sharding-unknown-axis]
  func.func private @mesh(tensor<8xf32> {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@other, [{}]>"}})
//> 89: warning at «"#sdy.sharding<@other, [{}]>"»: the module has no mesh named '@other' [undefined-symbol]
  func.func private @text(tensor<8xf32> {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding<@grid, [{rows}]>"}})
//> 113: warning at «rows»: expected a string, but found 'rows' [syntax]
  %a = "demo.op"() {mhlo.frontend_attributes = {xla.sdy.sharding = "#sdy.sharding_per_value<[<@grid, [{}, {}]>]>"}} : () -> tensor<8xf32>
//> 68: warning at «"#sdy.sharding_per_value<[<@grid, [{}, {…»: this sharding is for a tensor of 2 dimensions, but the tensor has 1 [sharding-rank]
}
