// passes: one-shot-bufferize{bufferize-function-boundaries}
func.func @swap(%a: tensor<2xf32>, %b: tensor<2xf32>, %n: index) {
  %last = scf.for %i = %n to %n step %n iter_args(%t = %a) -> tensor<2xf32> {
    scf.yield %b : tensor<2xf32>
//> 5: error at «scf.yield»: 'one-shot-bufferize' cannot rewrite 'scf.yield': it hands on a tensor that is not in the memory which this turn of the loop was given, so each turn would allocate. Write into the loop's own variable, or give 'allow-return-allocs-from-loops' [not-bufferized]
  }
  return
}

// -----

// passes: one-shot-bufferize
func.func @unseen(%m: memref<2xf32>, %i: index) -> f32 {
  %t = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
//> 8: error at «bufferization.to_tensor»: 'one-shot-bufferize' cannot rewrite 'bufferization.to_tensor': without 'restrict', other tensors may share its memory unseen. With 'allow-unknown-ops', it would stay on tensors [not-bufferized]
  %x = tensor.extract %t[%i] : tensor<2xf32>
  return %x : f32
}

// -----

// passes: one-shot-bufferize{bufferize-function-boundaries}
func.func private @words(tensor<2x!tf_type.string>)
//> 1: error at «func.func»: 'one-shot-bufferize' cannot rewrite 'func.func': a memref cannot hold elements of the type '!tf_type.string' [not-bufferized]
