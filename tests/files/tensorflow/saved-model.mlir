module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "w", type = tensor<?xf32>, value = dense<0.0> : tensor<2xf32>} : () -> ()
  "tf_saved_model.asset"() {filename = "words.txt", sym_name = "words"} : () -> ()
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  func.func @init(%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @words})
      attributes {tf_saved_model.exported_names = ["init"], tf_saved_model.initializer_type = "init_op"} {
    return
  }
  func.func @serve(%x: tensor<f32> {tf_saved_model.index_path = ["x", 0]},
                   %w: tensor<!tf_type.resource<tensor<?xf32>>> {tf_saved_model.bound_input = @w})
      -> (tensor<f32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["serve"]} {
    return %x : tensor<f32>
  }
}

//= module attributes {tf_saved_model.semantics} {
//=   "tf_saved_model.global_tensor"() <{is_mutable, sym_name = "w", type = tensor<?xf32>, value = dense<0.000000e+00> : tensor<2xf32>}> : () -> ()
//=   "tf_saved_model.asset"() <{filename = "words.txt", sym_name = "words"}> : () -> ()
//=   "tf_saved_model.session_initializer"() <{initializers = [@init]}> : () -> ()
//=   func.func @init(%arg0: tensor<!tf_type.string> {tf_saved_model.bound_input = @words}) attributes {tf_saved_model.exported_names = ["init"], tf_saved_model.initializer_type = "init_op"} {
//=     return
//=   }
//=   func.func @serve(%arg0: tensor<f32> {tf_saved_model.index_path = ["x", 0]}, %arg1: tensor<!tf_type.resource<tensor<?xf32>>> {tf_saved_model.bound_input = @w}) -> (tensor<f32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["serve"]} {
//=     return %arg0 : tensor<f32>
//=   }
//= }
