// passes: dtensor-sparse-expansion
// Through a layout, in a cluster, in a callee.
func.func @main(%at: tensor<?x2xi64>, %dims: tensor<2xi64>, %vals: tensor<?xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %p = "tf.StatefulPartitionedCall"(%at, %dims, %vals, %w) {config = "", config_proto = "", executor_type = "", f = @product}
    : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return %p : tensor<4x4xf32>
}
func.func private @product(%at: tensor<?x2xi64>, %dims: tensor<2xi64>, %vals: tensor<?xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %r = "tf_device.cluster"() ({
    %zero = "tf.Const"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
    %s = "tf.SparseToDense"(%at, %dims, %vals, %zero) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<f32>) -> tensor<4x4xf32>
    %laid = "tf.DTensorLayout"(%s) {global_shape = #tf_type.shape<4x4>, layout = #dtensor.layout<sharding_specs:x,unsharded, mesh:|x=2|0,1|0,1|/job:a/replica:0/task:0/device:CPU:0,/job:a/replica:0/task:0/device:CPU:1>} : (tensor<4x4xf32>) -> tensor<4x4xf32>
    %p = "tf.MatMul"(%laid, %w) {device = "/CPU:0"} : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
    tf_device.return %p : tensor<4x4xf32>
  }) : () -> tensor<4x4xf32>
  return %r : tensor<4x4xf32>
}

//= module {
//=   func.func @main(%arg0: tensor<?x2xi64>, %arg1: tensor<2xi64>, %arg2: tensor<?xf32>, %arg3: tensor<4x4xf32>) -> tensor<4x4xf32> {
//=     %0 = "tf.StatefulPartitionedCall"(%arg0, %arg1, %arg2, %arg3) <{config = "", config_proto = "", executor_type = "", f = @product}> : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//=     return %0 : tensor<4x4xf32>
//=   }
//=   func.func private @product(%arg0: tensor<?x2xi64>, %arg1: tensor<2xi64>, %arg2: tensor<?xf32>, %arg3: tensor<4x4xf32>) -> tensor<4x4xf32> {
//=     %0 = "tf_device.cluster"() ({
//=       %1 = "tf.SparseTensorDenseMatMul"(%arg0, %arg2, %arg1, %arg3) : (tensor<?x2xi64>, tensor<?xf32>, tensor<2xi64>, tensor<4x4xf32>) -> tensor<4x4xf32>
//=       tf_device.return %1 : tensor<4x4xf32>
//=     }) : () -> tensor<4x4xf32>
//=     return %0 : tensor<4x4xf32>
//=   }
//= }

// -----
// passes: dtensor-sparse-expansion
// print: none
// Each op that is left says why. Past an Identity the value is dense.
func.func @main(%at: tensor<?x2xi64>, %dims: tensor<2xi64>, %vals: tensor<?xf32>, %zero: tensor<f32>, %w: tensor<4x4xf32>) {
  %s = "tf.SparseToDense"(%at, %dims, %vals, %zero) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<f32>) -> tensor<4x4xf32>
  %0 = "tf.MatMul"(%s, %s) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//> 8: note at «"tf.MatMul"»: 'tf.MatMul' is left alone, so its sparse operand is made dense for it: its right operand is sparse, and only the left may be [sparse-left-dense]
  %1 = "tf.MatMul"(%s, %w) {transpose_b = true} : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//> 8: note at «"tf.MatMul"»: 'tf.MatMul' is left alone, so its sparse operand is made dense for it: it transposes an operand, which the rewrite does not do [sparse-left-dense]
  %2 = "tf.Identity"(%s) : (tensor<4x4xf32>) -> tensor<4x4xf32>
//> 8: note at «"tf.Identity"»: 'tf.Identity' is left alone, so its sparse operand is made dense for it: only 'tf.MatMul' and the TPU embedding's enqueue op have a sparse form [sparse-left-dense]
  %3 = "tf.MatMul"(%2, %w) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  "tf_device.launch"() ({
    %4 = "tf.MatMul"(%s, %w) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//> 10: note at «"tf.MatMul"»: 'tf.MatMul' is left alone, so its sparse operand is made dense for it: the pass does not get here from '@main' [sparse-left-dense]
    tf_device.return
  }) {device = "/CPU:0"} : () -> ()
  return
}

// -----
// passes: dtensor-sparse-tensor-to-dense-tensor,dtensor-sparse-expansion
func.func @main(%ids: tensor<8x4xi64> {tf._sparse = true}, %more: tensor<8x2xi64> {tf._sparse = true},
                %rows: tensor<0xi64>, %w: tensor<0xf32>, %mode: tensor<!tf_type.string>, %core: tensor<i32>) {
  "tf.DynamicEnqueueTPUEmbeddingArbitraryTensorBatch"(%rows, %rows, %ids, %more, %w, %w, %mode, %core)
    {combiners = ["sum", "mean"], device = ""}
    : (tensor<0xi64>, tensor<0xi64>, tensor<8x4xi64>, tensor<8x2xi64>, tensor<0xf32>, tensor<0xf32>,
       tensor<!tf_type.string>, tensor<i32>) -> ()
  return
}

//= module {
//=   func.func @main(%arg0: tensor<0xi64>, %arg1: tensor<0xf32>, %arg2: tensor<!tf_type.string>, %arg3: tensor<i32>, %arg4: tensor<?x2xi64>, %arg5: tensor<2xi64>, %arg6: tensor<?xi64>, %arg7: tensor<?x2xi64>, %arg8: tensor<2xi64>, %arg9: tensor<?xi64>) {
//=     %cst = "tf.Const"() <{value = dense<[0, 0, 0, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
//=     %cst_0 = "tf.Const"() <{value = dense<2> : tensor<2xi64>}> : () -> tensor<2xi64>
//=     %0 = "tf.Reshape"(%cst, %cst_0) : (tensor<4xi64>, tensor<2xi64>) -> tensor<2x2xi64>
//=     %1 = "tf.Pad"(%arg4, %0) : (tensor<?x2xi64>, tensor<2x2xi64>) -> tensor<?x3xi64>
//=     %cst_1 = "tf.Const"() <{value = dense<[0, 0, 0, 1]> : tensor<4xi64>}> : () -> tensor<4xi64>
//=     %cst_2 = "tf.Const"() <{value = dense<2> : tensor<2xi64>}> : () -> tensor<2xi64>
//=     %2 = "tf.Reshape"(%cst_1, %cst_2) : (tensor<4xi64>, tensor<2xi64>) -> tensor<2x2xi64>
//=     %3 = "tf.Pad"(%arg7, %2) : (tensor<?x2xi64>, tensor<2x2xi64>) -> tensor<?x3xi64>
//=     "tf.DynamicEnqueueTPUEmbeddingArbitraryTensorBatch"(%1, %3, %arg6, %arg9, %arg1, %arg1, %arg2, %arg3) <{combiners = ["sum", "mean"]}> : (tensor<?x3xi64>, tensor<?x3xi64>, tensor<?xi64>, tensor<?xi64>, tensor<0xf32>, tensor<0xf32>, tensor<!tf_type.string>, tensor<i32>) -> ()
//=     return
//=   }
//= }

// -----
// passes: dtensor-sparse-expansion
// An op stays where the components do not say all that its operand is. Minus zero is a zero.
func.func @main(%at: tensor<?x2xi64>, %dims: tensor<2xi64>, %vals: tensor<?xf32>, %any: tensor<f32>, %w: tensor<4x4xf32>, %groups: tensor<1x2xi32>) {
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %zero = "tf.Const"() {value = dense<-0.0> : tensor<f32>} : () -> tensor<f32>
  %ones = "tf.SparseToDense"(%at, %dims, %vals, %one) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<f32>) -> tensor<4x4xf32>
  %0 = "tf.MatMul"(%ones, %w) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//> 8: warning at «"tf.MatMul"»: 'tf.MatMul' is left alone, because its sparse form would compute something else: it takes all elements that are not listed for zero, but their default value is not zero [sparse-rewrite-unsound]
  %unknown = "tf.SparseToDense"(%at, %dims, %vals, %any) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<f32>) -> tensor<4x4xf32>
  %1 = "tf.MatMul"(%unknown, %w) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//> 8: warning at «"tf.MatMul"»: 'tf.MatMul' is left alone, because its sparse form would compute something else: it takes all elements that are not listed for zero, but their default value is not a constant [sparse-rewrite-unsound]
  %s = "tf.SparseToDense"(%at, %dims, %vals, %zero) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<f32>) -> tensor<4x4xf32>
  %sum = "tf.DTensorAllReduce"(%s, %groups) {device_type = "CPU", reduce_op = "Add"} : (tensor<4x4xf32>, tensor<1x2xi32>) -> tensor<4x4xf32>
  %laid = "tf.DTensorLayout"(%sum) {global_shape = #tf_type.shape<4x4>, layout = #dtensor.layout<sharding_specs:unsharded,unsharded, mesh:|x=2|*CPU>} : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %2 = "tf.MatMul"(%laid, %w) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//> 8: warning at «"tf.MatMul"»: 'tf.MatMul' is left alone, because its sparse form would compute something else: 'tf.DTensorAllReduce' changes the operand after it is made from its components [sparse-rewrite-unsound]
  %3 = "tf.MatMul"(%s, %w) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  %same = "tf.SparseToDense"(%at, %dims, %any, %zero) : (tensor<?x2xi64>, tensor<2xi64>, tensor<f32>, tensor<f32>) -> tensor<4x4xf32>
  %4 = "tf.MatMul"(%same, %w) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//> 8: warning at «"tf.MatMul"»: 'tf.MatMul' is left alone, because its sparse form would compute something else: it needs a value for each index, but the values are 'tensor<f32>' [sparse-rewrite-unsound]
  return
}

//= module {
//=   func.func @main(%arg0: tensor<?x2xi64>, %arg1: tensor<2xi64>, %arg2: tensor<?xf32>, %arg3: tensor<f32>, %arg4: tensor<4x4xf32>, %arg5: tensor<1x2xi32>) {
//=     %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
//=     %cst_0 = "tf.Const"() <{value = dense<-0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
//=     %0 = "tf.SparseToDense"(%arg0, %arg1, %arg2, %cst) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<f32>) -> tensor<4x4xf32>
//=     %1 = "tf.MatMul"(%0, %arg4) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//=     %2 = "tf.SparseToDense"(%arg0, %arg1, %arg2, %arg3) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<f32>) -> tensor<4x4xf32>
//=     %3 = "tf.MatMul"(%2, %arg4) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//=     %4 = "tf.SparseToDense"(%arg0, %arg1, %arg2, %cst_0) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xf32>, tensor<f32>) -> tensor<4x4xf32>
//=     %5 = "tf.DTensorAllReduce"(%4, %arg5) {device_type = "CPU", reduce_op = "Add"} : (tensor<4x4xf32>, tensor<1x2xi32>) -> tensor<4x4xf32>
//=     %6 = "tf.DTensorLayout"(%5) <{global_shape = #tf_type.shape<4x4>, layout = #dtensor.layout<sharding_specs:unsharded,unsharded, mesh:|x=2|*CPU>}> : (tensor<4x4xf32>) -> tensor<4x4xf32>
//=     %7 = "tf.MatMul"(%6, %arg4) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//=     %8 = "tf.SparseTensorDenseMatMul"(%arg0, %arg2, %arg1, %arg4) : (tensor<?x2xi64>, tensor<?xf32>, tensor<2xi64>, tensor<4x4xf32>) -> tensor<4x4xf32>
//=     %9 = "tf.SparseToDense"(%arg0, %arg1, %arg3, %cst_0) : (tensor<?x2xi64>, tensor<2xi64>, tensor<f32>, tensor<f32>) -> tensor<4x4xf32>
//=     %10 = "tf.MatMul"(%9, %arg4) : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
//=     return
//=   }
//= }

// -----
// passes: dtensor-sparse-expansion
// The same holds for embedding indices. What gives an unused default value is erased only if it has no effect.
func.func @main(%at: tensor<?x2xi64>, %dims: tensor<2xi64>, %vals: tensor<?xi64>, %rows: tensor<0xi64>, %w: tensor<0xf32>,
                %mode: tensor<!tf_type.string>, %core: tensor<i32>) {
  %none = "tf.Const"() {value = dense<-1> : tensor<i64>} : () -> tensor<i64>
  %ids = "tf.SparseToDense"(%at, %dims, %vals, %none) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xi64>, tensor<i64>) -> tensor<8x4xi64>
  "tf.DynamicEnqueueTPUEmbeddingArbitraryTensorBatch"(%rows, %ids, %w, %mode, %core)
//> 3: warning at «"tf.DynamicEnqueueTPUEmbeddingArbitraryT…»: 'tf.DynamicEnqueueTPUEmbeddingArbitraryTensorBatch' is left alone, because its sparse form would compute something else: it takes all elements that are not listed for zero, but their default value is not zero [sparse-rewrite-unsound]
    : (tensor<0xi64>, tensor<8x4xi64>, tensor<0xf32>, tensor<!tf_type.string>, tensor<i32>) -> ()
  %next = "tf.InfeedDequeue"() {shape = #tf_type.shape<>} : () -> tensor<i64>
  %unused = "tf.SparseToDense"(%at, %dims, %vals, %next) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xi64>, tensor<i64>) -> tensor<8x4xi64>
  return
}

//= module {
//=   func.func @main(%arg0: tensor<?x2xi64>, %arg1: tensor<2xi64>, %arg2: tensor<?xi64>, %arg3: tensor<0xi64>, %arg4: tensor<0xf32>, %arg5: tensor<!tf_type.string>, %arg6: tensor<i32>) {
//=     %cst = "tf.Const"() <{value = dense<-1> : tensor<i64>}> : () -> tensor<i64>
//=     %0 = "tf.SparseToDense"(%arg0, %arg1, %arg2, %cst) : (tensor<?x2xi64>, tensor<2xi64>, tensor<?xi64>, tensor<i64>) -> tensor<8x4xi64>
//=     "tf.DynamicEnqueueTPUEmbeddingArbitraryTensorBatch"(%arg3, %0, %arg4, %arg5, %arg6) : (tensor<0xi64>, tensor<8x4xi64>, tensor<0xf32>, tensor<!tf_type.string>, tensor<i32>) -> ()
//=     %1 = "tf.InfeedDequeue"() <{shape = #tf_type.shape<>}> : () -> tensor<i64>
//=     return
//=   }
//= }
