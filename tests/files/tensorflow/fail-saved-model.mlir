module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "w", type = tensor<?xf32>} : () -> ()
//> 60: error at «tensor<?xf32>»: 'tf_saved_model.global_tensor' is not mutable, so 'type' needs a static shape, but it is 'tensor<?xf32>' [attribute-constraint]
  func.func @serve(%w: tensor<f32> {tf_saved_model.bound_input = @w}, %x: tensor<f32> {tf_saved_model.index_path = [1.0]}) attributes {tf_saved_model.exported_names = ["serve"]} {
//> 20: error at «%w»: 'func.func' binds argument #0 to '@w', so it needs the type 'tensor<!tf_type.resource<tensor<?xf32>>>', but has 'tensor<f32>' [saved-model-bound-input]
//> 71: error at «%x»: 'func.func' has argument #1 after a bound input, but bound inputs come last [saved-model-signature]
//> 71: error at «%x»: 'func.func' needs 'tf_saved_model.index_path' to be an array of strings and 64-bit integers, but it is '[1.000000e+00]' [attribute-constraint]
    return
  }
  func.func private @hidden(%x: tensor<f32> {tf_saved_model.bound_inptu = @w}) attributes {tf_saved_model.exported_names = ["serve"]} {
//> 13: error at «private»: 'func.func' is exported, so it must be public [saved-model-visibility]
//> 29: error at «%x»: 'func.func' is exported, so argument #0 needs a 'tf_saved_model.index_path' or a 'tf_saved_model.bound_input' [saved-model-signature]
//> 29: error at «%x»: 'func.func' has the attribute 'tf_saved_model.bound_inptu', which its dialect does not allow there; did you mean 'tf_saved_model.bound_input'? [saved-model-attribute]
//> 124: error at «["serve"]»: 'func.func' is exported as "serve", but that name is taken [saved-model-duplicate-export]
    "tf.NoOp"() {f = @serve} : () -> ()
//> 5: error at «"tf.NoOp"»: 'tf.NoOp' refers to '@serve', but an exported function cannot be used inside its module [saved-model-visibility]
    return
  }
}
