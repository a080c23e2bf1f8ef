// passes: tf-place{devices=CPU:0,CPU:1 soft=true}
tfg.graph #tf_type.version<producer = 2129, min_consumer = 0> {
  %v, %c0 = VariableV2 device("/cpu:0") name("v") {dtype = f32, shape = #tf_type.shape<>} : () -> (tensor<f32>)
//> 13: error at «VariableV2»: 'v' needs '/cpu:0' and 'w' needs '/cpu:1', but they must share a device [placement-clash]
  %w, %c1 = VariableV2 device("/cpu:1") name("w") {dtype = f32, shape = #tf_type.shape<>} : () -> (tensor<f32>)
  %step, %c2 = ApplyAdagrad(%v, %w, %v, %v) name("step") {T = f32} : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>)
}

// -----

// passes: tf-place{devices=CPU:0,GPU:0 cpu-only=tf.NoOp}
"tf.NoOp"() {device = "/gpu:0"} : () -> ()
//> 1: error at «"tf.NoOp"»: 'tf.NoOp' needs '/device:GPU:0', but no match is a CPU, and 'tf.NoOp' is CPU-only [placement-no-device]

// -----

// passes: tf-place{devices=CPU:0 soft=true}
"tf.NoOp"() {device = "/job:ps"} : () -> ()
//> 1: error at «"tf.NoOp"»: 'tf.NoOp' needs '/job:ps', but the devices are /job:localhost/replica:0/task:0/device:CPU:0 [placement-no-device]

// -----

//> 1: error at «»: the list of devices has '/tpu:0', which is not a device name such as 'GPU:1' [placement-malformed-name]
// passes: tf-place{devices=CPU:0,/tpu:0}
"tf.NoOp"() : () -> ()

// -----

// passes: tf-place{devices=CPU:0}
tfg.graph #tf_type.version<producer = 2129, min_consumer = 0> {
  %a = NoOp assigned_device("/job:localhost/replica:0/task:0/device:CPU:1") name("a")
//> 8: error at «NoOp»: 'a' is already assigned to '/job:localhost/replica:0/task:0/device:CPU:1', but the devices are /job:localhost/replica:0/task:0/device:CPU:0 [placement-no-device]
}

// -----
// passes: tf-place
// No device is supposed for a type that none can have.
"tf.NoOp"() {device = "/device:gpu:0"} : () -> ()
//> 1: error at «"tf.NoOp"»: 'tf.NoOp' needs '/device:gpu:0', but the devices are /job:localhost/replica:0/task:0/device:CPU:0 [placement-no-device]
//> 32: warning at «gpu»: 'tf.NoOp' names the device type 'gpu', which matches no device, since types are in capitals; did you mean 'GPU'? [tf-device-type]
