func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  tf_executor.graph {
    "tf.NoOp"() : () -> ()
//> 5: error at «"tf.NoOp"»: 'tf.NoOp' cannot stand directly in a 'tf_executor.graph'; put it in a 'tf_executor.island' [wrong-parent]
    %m:3 = tf_executor.Merge %x, %y : (tensor<2xf32>, tensor<3xf32>) -> (tensor<2xf32>, tensor<i32>, !tf_executor.control)
//> 34: error at «%y»: 'tf_executor.Merge' passes its data on unchanged, but takes 'tensor<3xf32>' and gives 'tensor<2xf32>' [type-mismatch]
    %n:3 = tf_executor.NextIteration.Source : tensor<2xf32>
    tf_executor.NextIteration.Sink[%n#1] %y : tensor<3xf32>
//> 42: error at «%y»: 'tf_executor.NextIteration.Sink' takes 'tensor<3xf32>', but its source gives 'tensor<2xf32>' [tf-next-iteration]
    %i:2 = "tf_executor.island"() ({
      tf_executor.yield %x : tensor<2xf32>
//> 25: error at «%x»: 'tf_executor.yield' has type 'tensor<2xf32>' for operand #0, but output #0 of the island has type 'tensor<3xf32>' [tf-region-results]
    }) : () -> (tensor<3xf32>, !tf_executor.control)
    tf_executor.fetch %m#2, %x : !tf_executor.control, tensor<2xf32>
//> 29: error at «%x»: 'tf_executor.fetch' has the data operand #1 after a control operand, but control values come last [tf-control-order]
  }
  return
}

// -----

// One broken island leaves its neighbours alone.
func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.Neg"(%x : (tensor<f32>) -> tensor<f32>
//> 52: error at «:»: expected ',' or ')', but found ':' [syntax]
    %b, %c1 = tf_executor.island(%c0) wraps "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

func.func @f(%a: tensor<f32>) {
  tf_device.replicate {n = 2 : i32, devices = {HOST = ["/cpu:0"]}} {
//> 47: error at «{HOST = ["/cpu:0"]}»: 'tf_device.replicate' has 2 replicas, but the alias 'HOST' has 1 device [tf-replica-count]
  }
  tf_device.replicate {n = 2000000000 : i32} {
//> 3: error at «tf_device.replicate»: this op would have 2000000000 results, but a text of this size may stand for 262208 values at most [limit-expansion]
    tf_device.return %a : tensor<f32>
  }
  "tf_device.cluster_func"() {func = @g} : () -> ()
//> 38: error at «@g»: 'tf_device.cluster_func' refers to '@g', but the 'builtin.module' around it has no function of that name [undefined-symbol]
  return
}
