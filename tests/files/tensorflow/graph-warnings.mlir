// print: none
tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %x, %c0 = Placeholder {dtype = f32} : () -> (tensor<*xf32>)
  %a, %c1 = Conv2D(%x, %x) {T = f32, padding = "SAMEE", strides = [1, 1]} : (tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>)
//> 48: warning at «"SAMEE"»: 'tfg.Conv2D' needs 'padding' to be "SAME", "VALID" or "EXPLICIT", but it is "SAMEE"; did you mean "SAME"? [attribute-constraint]
//> 67: warning at «[1, 1]»: 'tfg.Conv2D' needs 4 elements in 'strides', one for each dimension, but has 2 [tf-list-length]
  %b, %c2 = MatMul(%x, %x) {T = f32, transpose_a = "yes"} : (tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>)
//> 52: warning at «"yes"»: 'tfg.MatMul' needs 'transpose_a' to be true or false, but it is "yes" [attribute-constraint]
  %c, %c3 = MatMul(%x, %x) {T = i32} : (tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>)
//> 33: warning at «i32»: 'tfg.MatMul' has 'i32' in 'T', but operand #0 (a) is 'tensor<*xf32>' [type-mismatch]
  %d, %c4 = AddN(%x, %x) {N = 3, T = f32} : (tensor<*xf32>, tensor<*xf32>) -> (tensor<*xf32>)
//> 31: warning at «3»: 'tfg.AddN' needs 3 operands by its 'N', but has 2 [operand-count]
  %e, %c5 = Relu(%x) : (tensor<*xf32>) -> (tensor<*xf32>)
//> 13: warning at «Relu»: 'tfg.Relu' needs the attribute 'T', which is f32, f64, f16, bf16, i8, i16, i32, i64, ui8, ui16, ui32, ui64 or !tf_type.qint8 [attribute-missing]
  %f, %c6 = Rellu(%x) {T = f32} : (tensor<*xf32>) -> (tensor<*xf32>)
//> 13: warning at «Rellu»: 'tfg.Rellu' is not an op that TensorFlow 2.19 knows, so it is not checked; did you mean 'Relu'? [unknown-op]
  %c7 = PartitionedCall {Tin = [], Tout = [], f = #tf_type.func<@stpe, {}>}
//> 51: warning at «#tf_type.func<@stpe, {}>»: 'tfg.PartitionedCall' refers to '@stpe', but the module has no function of that name; did you mean '@step'? [undefined-symbol]
  %c8 = step(%x) : tensor<*xf32>
//> 14: warning at «%x»: 'tfg.step' has 1 argument, but the callee has 0 inputs [call-mismatch]
}
tfg.func @step() {
  return
}

// -----

tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %c0 = NoOp device("CPU:0") name("a")
//> 22: warning at «CPU:0»: 'tfg.NoOp' has a device name that is malformed at 'CPU:0': each part must start with '/'; did you mean '/CPU:0'? [tf-device-name]
  %c1 = NoOp device("/job:my-job/task:0") name("a")
//> 22: warning at «/job:my-job»: 'tfg.NoOp' has a device name that is malformed at '/job:my-job': a job's name is a letter and then letters, digits or '_' [tf-device-name]
//> 48: warning at «"a"»: 'tfg.NoOp' is named 'a', and so is an earlier node [tf-duplicate-name]
  %c2 = NoOp device("/job:a/tsak:0/gpu:1")
//> 28: warning at «/tsak:0»: 'tfg.NoOp' has a device name that is malformed at '/tsak:0': a part is '/job:NAME', '/replica:N', '/task:N' or '/device:TYPE:N'; did you mean '/task:0'? [tf-device-name]
  %c3 = NoOp device("/job:a/")
//> 28: warning at «/»: 'tfg.NoOp' has a device name that is malformed at '/': a part must follow each '/' [tf-device-name]
  %c4 = NoOp assigned_device("/job:a/device:CPU")
//> 30: warning at «"/job:a/device:CPU"»: 'tfg.NoOp' must be assigned to one device by its full name, but this name has no replica, task, device number [tf-assignment-incomplete]
  %c5 = NoOp device("/gpu:0") assigned_device("/job:a/replica:0/task:0/device:CPU:0")
//> 47: warning at «"/job:a/replica:0/task:0/device:CPU:0"»: 'tfg.NoOp' is assigned to "/job:a/replica:0/task:0/device:CPU:0", but asks for "/gpu:0" [tf-assignment-conflict]
  %c6 = NoOp device("/cpu:0") assigned_device("/job:a/replica:0/task:0/device:CPU:0")
  %c7 = NoOp {_mlir_device = 0, _tpu_replicate = 1, _class = "loc:@a"}
//> 30: warning at «0»: 'tfg.NoOp' needs '_mlir_device' to be a string, but it is '0 : i64' [attribute-constraint]
//> 50: warning at «1»: 'tfg.NoOp' needs '_tpu_replicate' to be a string, but it is '1 : i64' [attribute-constraint]
//> 62: warning at «"loc:@a"»: 'tfg.NoOp' needs '_class' to be an array of strings such as "loc:@name", but it is "loc:@a" [attribute-constraint]
}

// -----

// The conflict runs through a node that asks for no device.
tfg.graph #tf_type.version<producer = 1, min_consumer = 0> {
  %c0 = NoOp name("c") {_class = ["loc:@a"]}
  %c1 = NoOp device("/job:ps") name("a")
  %c2 = NoOp device("/cpu:0") name("b") {_class = ["loc:@a"]}
  %c3 = NoOp device("/gpu:0") name("d") {_class = ["loc:@c"]}
//> 51: warning at «["loc:@c"]»: 'tfg.NoOp' must share a device with the group 'c', but is bound to '/device:GPU:0' and the group to '/device:CPU:0' [tf-colocation]
}

// -----

func.func @f(%x: tensor<f32> {tf.device = "gpu:0"}) {
//> 44: warning at «gpu:0»: 'func.func' has a device name that is malformed at 'gpu:0': each part must start with '/'; did you mean '/gpu:0'? [tf-device-name]
  "tf.TPUReplicateMetadata"() {_tpu_replicate = "twice", num_replicas = 1} : () -> ()
  "tf.TPUReplicateMetadata"() {_tpu_replicate = "twice", num_replicas = 1} : () -> ()
//> 49: warning at «"twice"»: 'tf.TPUReplicateMetadata' describes the TPU cluster 'twice', which has its metadata already [tf-cluster-metadata]
  "tf.NoOp"() {_tpu_replicate = "never"} : () -> ()
//> 33: warning at «"never"»: 'tf.NoOp' belongs to the TPU cluster 'never', but no TPUReplicateMetadata op describes that cluster [tf-cluster-metadata]
  "tf.NoOp"() {_tpu_replicate = "never"} : () -> ()
  "tf.NoOp"() {_replication_info = "clustered", device = "TPU_REPLICATED_HOST_0"} : () -> ()
  return
}

// -----
// Only the short form of a name may be in small letters.
"tf.NoOp"() {device = "/job:gpu/device:gpu:0"} : () -> ()
//> 40: warning at «gpu»: 'tf.NoOp' names the device type 'gpu', which matches no device, since types are in capitals; did you mean 'GPU'? [tf-device-type]
"tf.NoOp"() {device = "/gpu:0"} : () -> ()

// -----
// A text without node names gets one note, however many colocations it has.
func.func @first() {
  "tf.NoOp"() {_class = ["loc:@a"]} : () -> ()
//> 25: note at «["loc:@a"]»: 'tf.NoOp' is colocated with 'a', but the text has ops without their node names, so the checks and the placer leave out every colocation with an op that it does not name [tf-colocation-unnamed]
  "tf.NoOp"() {_class = ["loc:@b"]} : () -> ()
  return
}
func.func @second() {
  "tf.NoOp"() {_class = ["loc:@c"]} : () -> ()
  return
}

// -----
// A location gives a name.
func.func @main() {
  "tf.NoOp"() {device = "/cpu:0"} : () -> () loc("a")
  "tf.NoOp"() {device = "/cpu:1", _class = ["loc:@a"]} : () -> ()
//> 44: warning at «["loc:@a"]»: 'tf.NoOp' must share a device with the group 'a', but is bound to '/device:CPU:1' and the group to '/device:CPU:0' [tf-colocation]
  return
}
