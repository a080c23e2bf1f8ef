// passes: tf-place{devices=CPU:0,CPU:1,GPU:0 cpu-only=Log}
// A reader goes to its variable, a constant to its user, and the rest to the first device that can run it.
func.func @main() -> tensor<f32> {
  %w = "tf.VarHandleOp"() {device = "/cpu:1"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %read = "tf.ReadVariableOp"(%w) {device = "/gpu:0"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %log = "tf.Log"(%one) : (tensor<f32>) -> tensor<f32>
  %sum = "tf.AddV2"(%read, %log) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
}

//= module {
//=   func.func @main() -> tensor<f32> {
//=     %0 = "tf.VarHandleOp"() <{container = "", shared_name = ""}> {device = "/job:localhost/replica:0/task:0/device:CPU:1"} : () -> tensor<!tf_type.resource<tensor<f32>>>
//=     %1 = "tf.ReadVariableOp"(%0) {device = "/job:localhost/replica:0/task:0/device:CPU:1"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
//=     %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {device = "/job:localhost/replica:0/task:0/device:CPU:0"} : () -> tensor<f32>
//=     %2 = "tf.Log"(%cst) {device = "/job:localhost/replica:0/task:0/device:CPU:0"} : (tensor<f32>) -> tensor<f32>
//=     %3 = "tf.AddV2"(%1, %2) {device = "/job:localhost/replica:0/task:0/device:GPU:0"} : (tensor<f32>, tensor<f32>) -> tensor<f32>
//=     return %3 : tensor<f32>
//=   }
//= }

// -----

// passes: tf-place{devices=CPU:0,CPU:1}
// Islands and launches are seen through, and a name may come from a location.
func.func @main(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "/cpu:1"}) {
  tf_executor.graph {
    %read, %c0 = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> loc("read")
    %rank, %c1 = tf_executor.island wraps "tf.Rank"(%read) : (tensor<f32>) -> tensor<i32>
    %c2 = tf_executor.island wraps "tf.NoOp"() {_class = ["loc:@read"]} : () -> ()
    tf_executor.fetch
  }
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf_device.launch"() <{device = "/cpu:1"}> ({
    %neg = "tf.Neg"(%one) : (tensor<f32>) -> tensor<f32>
    tf_device.return %neg : tensor<f32>
  }) : () -> tensor<f32>
  return
}

//= module {
//=   func.func @main(%arg0: tensor<!tf_type.resource<tensor<f32>>> {tf.device = "/job:localhost/replica:0/task:0/device:CPU:1"}) {
//=     tf_executor.graph {
//=       %outputs, %control = tf_executor.island wraps "tf.ReadVariableOp"(%arg0) {device = "/job:localhost/replica:0/task:0/device:CPU:1"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
//=       %outputs_0, %control_1 = tf_executor.island wraps "tf.Rank"(%outputs) {device = "/job:localhost/replica:0/task:0/device:CPU:1"} : (tensor<f32>) -> tensor<i32>
//=       %control_2 = tf_executor.island wraps "tf.NoOp"() {_class = ["loc:@read"], device = "/job:localhost/replica:0/task:0/device:CPU:1"} : () -> ()
//=       tf_executor.fetch
//=     }
//=     %cst = "tf.Const"() <{value = dense<1.000000e+00> : tensor<f32>}> {device = "/job:localhost/replica:0/task:0/device:CPU:1"} : () -> tensor<f32>
//=     %0 = "tf_device.launch"() <{device = "/job:localhost/replica:0/task:0/device:CPU:1"}> ({
//=       %1 = "tf.Neg"(%cst) {device = "/job:localhost/replica:0/task:0/device:CPU:1"} : (tensor<f32>) -> tensor<f32>
//=       tf_device.return %1 : tensor<f32>
//=     }) : () -> tensor<f32>
//=     return
//=   }
//= }

// -----

// passes: tf-place
// The devices default to those that the module declares, and an op that is assigned stays, with its group.
module attributes {tf.devices = ["/job:a/replica:0/task:2/device:CPU:0", "/job:a/replica:0/task:10/device:CPU:0"]} {
  tfg.graph #tf_type.version<producer = 2129, min_consumer = 0> {
    %free = NoOp name("free")
    %tied = NoOp name("tied") {_class = ["loc:@kept"]}
    %kept = NoOp assigned_device("/job:a/replica:0/task:2/device:CPU:0") name("kept")
  }
}

//= module attributes {tf.devices = ["/job:a/replica:0/task:2/device:CPU:0", "/job:a/replica:0/task:10/device:CPU:0"]} {
//=   tfg.graph #tf_type.version<producer = 2129, min_consumer = 0> {
//=     %ctl = NoOp assigned_device("/job:a/replica:0/task:10/device:CPU:0") name("free")
//=     %ctl_0 = NoOp assigned_device("/job:a/replica:0/task:2/device:CPU:0") name("tied") {_class = ["loc:@kept"]}
//=     %ctl_1 = NoOp assigned_device("/job:a/replica:0/task:2/device:CPU:0") name("kept")
//=   }
//= }

// -----

// passes: tf-place
// An alias is not a malformed name.
func.func @main() {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}> ({
      "tf.NoOp"() : () -> ()
      tf_device.return
    }) : () -> ()
    tf_device.return
  }
  return
}

//= module {
//=   func.func @main() {
//=     tf_device.replicate {n = 2 : i32} {
//=       "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}> ({
//=         "tf.NoOp"() : () -> ()
//=         tf_device.return
//=       }) : () -> ()
//=       tf_device.return
//=     }
//=     return
//=   }
//= }

// -----
// passes: tf-place{devices=CPU:0 soft=true}
// Nothing stays on a device that is not there: no argument, and no launch.
func.func @main(%x: tensor<f32> {tf.device = "/GPU:0"}, %y: tensor<f32>) -> tensor<f32> {
  %sum = "tf_device.launch"() <{device = "/GPU:0"}> ({
    %inner = "tf.AddV2"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_device.return %inner : tensor<f32>
  }) : () -> tensor<f32>
  return %sum : tensor<f32>
}

//= module {
//=   func.func @main(%arg0: tensor<f32> {tf.device = "/job:localhost/replica:0/task:0/device:CPU:0"}, %arg1: tensor<f32> {tf.device = "/job:localhost/replica:0/task:0/device:CPU:0"}) -> tensor<f32> {
//=     %0 = "tf_device.launch"() <{device = "/job:localhost/replica:0/task:0/device:CPU:0"}> ({
//=       %1 = "tf.AddV2"(%arg0, %arg1) {device = "/job:localhost/replica:0/task:0/device:CPU:0"} : (tensor<f32>, tensor<f32>) -> tensor<f32>
//=       tf_device.return %1 : tensor<f32>
//=     }) : () -> tensor<f32>
//=     return %0 : tensor<f32>
//=   }
//= }

// -----
// passes: tf-place{devices=CPU:0,CPU:1}
// A colocation may name an argument.
tfg.func @f(%x: tensor<f32> {tf.device = "/CPU:1", tfg.name = "x"}) -> (tensor<f32>) {
  %n, %c = Neg(%x) name("n") {T = f32, _class = ["loc:@x"]} : (tensor<f32>) -> (tensor<f32>)
  return(%n) : tensor<f32>
}

//= module {
//=   tfg.func @f(%x: tensor<f32> {tf.device = "/job:localhost/replica:0/task:0/device:CPU:1", tfg.name = "x"})
//=        -> (tensor<f32>)
//=    {
//=     %Neg, %ctl = Neg(%x) assigned_device("/job:localhost/replica:0/task:0/device:CPU:1") name("n") {T = f32, _class = ["loc:@x"]} : (tensor<f32>) -> (tensor<f32>)
//=     return(%Neg) : tensor<f32>
//=   }
//= }
