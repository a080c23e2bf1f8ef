func.func @f(%a: tensor<4xf32>) {
  %0 = stablehlo.softmax %a, axis = 0 : tensor<4xf32>
  %1 = stablehlo.addd %a, %0 : tensor<4xf32>
//> 8: warning at «stablehlo.addd»: irpad knows no op 'stablehlo.addd', so it is not verified; did you mean 'stablehlo.add'? [unknown-name]
  %2 = "stablehlo.exponental"(%a) : (tensor<4xf32>) -> tensor<4xf32>
//> 9: warning at «stablehlo.exponental»: irpad knows no op 'stablehlo.exponental', so it is not verified; did you mean 'stablehlo.exponential'? [unknown-name]
  return
}

//= module {
//=   func.func @f(%a: tensor<4xf32>) {
//=     %0 = stablehlo.softmax %a, axis = 0 : tensor<4xf32>
//=     %1 = stablehlo.addd %a, %0 : tensor<4xf32>
//=     %2 = "stablehlo.exponental"(%a) : (tensor<4xf32>) -> tensor<4xf32>
//=     return
//=   }
//= }

// -----

func.func @f(%a: tensor<4xf32>) {
  %0 = "stablehlo.add"(%a, %a) <{rounding = #stablehlo<rounding UP>}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = #stablehlo.mesh_groups<axes = ["x"]>}> : (tensor<4xf32>) -> tensor<8xf32>
  %2 = "stablehlo.sort"(%a) <{is_stabel = true}> ({
//> 31: warning at «is_stabel»: 'stablehlo.sort' has no property 'is_stabel', so it is dropped; did you mean 'is_stable'? [unknown-property]
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    %z = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %z : tensor<i1>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

//= module {
//=   func.func @f(%arg0: tensor<4xf32>) {
//=     %0 = "stablehlo.add"(%arg0, %arg0) <{rounding = #stablehlo<rounding UP>}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
//=     %1 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, replica_groups = #stablehlo.mesh_groups<axes = ["x"]>}> : (tensor<4xf32>) -> tensor<8xf32>
//=     %2 = "stablehlo.sort"(%arg0) ({
//=     ^bb0(%arg1: tensor<f32>, %arg2: tensor<f32>):
//=       %3 = stablehlo.compare LT, %arg1, %arg2 : (tensor<f32>, tensor<f32>) -> tensor<i1>
//=       stablehlo.return %3 : tensor<i1>
//=     }) : (tensor<4xf32>) -> tensor<4xf32>
//=     return
//=   }
//= }

// -----

func.func @f(%a: !stablehlo.future<tensor<4xf32>>) {
//> 29: warning at «future»: irpad knows no type 'future' of 'stablehlo', so it is not verified [unknown-name]
  %0 = stablehlo.optimization_barrier %a : !stablehlo.future<tensor<4xf32>>
//> 55: warning at «future»: irpad knows no type 'future' of 'stablehlo', so it is not verified [unknown-name]
  "demo.op"() {numbers = #stablehlo.gahter<>} : () -> ()
//> 37: warning at «gahter»: irpad knows no attribute 'gahter' of 'stablehlo', so it is not verified; did you mean 'gather'? [unknown-name]
  return
}

//= module {
//=   func.func @f(%arg0: !stablehlo.future<tensor<4xf32>>) {
//=     %0 = "stablehlo.optimization_barrier"(%arg0) : (!stablehlo.future<tensor<4xf32>>) -> !stablehlo.future<tensor<4xf32>>
//=     "demo.op"() {numbers = #stablehlo.gahter<>} : () -> ()
//=     return
//=   }
//= }
