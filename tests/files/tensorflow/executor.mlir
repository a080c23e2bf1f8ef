func.func @f(%x: tensor<f32>, %p: tensor<i1>, %i: tensor<i32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %t = tf_executor.ControlTrigger
    %a:2 = tf_executor.island(%t) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %b:2 = tf_executor.island {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %0 : tensor<f32>
    }
    %e:2 = tf_executor.Enter %a#0, %t frame "loop" parallel_iterations 2 constant : tensor<f32>
    %n:3 = tf_executor.NextIteration.Source : tensor<f32>
    %m:3 = tf_executor.Merge %e#0, %n#0 : tensor<f32>
    %l:2 = tf_executor.LoopCond %p : tensor<i1>
    %s:3 = tf_executor.Switch %m#0, %l#0 : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<*xf32>, !tf_executor.control)
    %k:3 = tf_executor._SwitchN %x, %i of 2 (%t) : tensor<f32>
    tf_executor.NextIteration.Sink[%n#1] %k#0, %t : tensor<f32>
    %o:2 = tf_executor.Exit %s#0 : tensor<f32> {device = "/cpu:0"}
    tf_executor.fetch %o#0, %b#1 : tensor<f32>, !tf_executor.control
  }
  return %r : tensor<f32>
}

//= module {
//=   func.func @f(%arg0: tensor<f32>, %arg1: tensor<i1>, %arg2: tensor<i32>) -> tensor<f32> {
//=     %0 = tf_executor.graph {
//=       %1 = tf_executor.ControlTrigger
//=       %outputs, %control = tf_executor.island(%1) wraps "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
//=       %outputs_0, %control_1 = tf_executor.island {
//=         %2 = "tf.Neg"(%arg0) : (tensor<f32>) -> tensor<f32>
//=         tf_executor.yield %2 : tensor<f32>
//=       }
//=       %output, %control_2 = tf_executor.Enter %outputs, %1 frame "loop" parallel_iterations 2 constant  : tensor<f32>
//=       %output_3, %token, %control_4 = tf_executor.NextIteration.Source : tensor<f32>
//=       %output_5, %value_index, %control_6 = tf_executor.Merge %output, %output_3 : tensor<f32>
//=       %output_7, %control_8 = tf_executor.LoopCond %arg1 : tensor<i1>
//=       %falseOutput, %trueOutput, %control_9 = tf_executor.Switch %output_5, %output_7 : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<*xf32>, !tf_executor.control)
//=       %outputs_10:2, %control_11 = tf_executor._SwitchN %arg0, %arg2 of 2 (%1) : tensor<f32>
//=       tf_executor.NextIteration.Sink[%token] %outputs_10#0, %1 : tensor<f32>
//=       %output_12, %control_13 = tf_executor.Exit %falseOutput : tensor<f32> {device = "/cpu:0"}
//=       tf_executor.fetch %output_12, %control_1 : tensor<f32>, !tf_executor.control
//=     }
//=     return %0 : tensor<f32>
//=   }
//= }

// -----

// An island wraps its op only if they and the yield have one location.
// print: locations
func.func @f() {
  tf_executor.graph {
    %0 = tf_executor.island {
      "tf.NoOp"() : () -> () loc("a")
      tf_executor.yield loc("a")
    } loc("a")
    %1 = tf_executor.island {
      "tf.NoOp"() : () -> () loc("b")
      tf_executor.yield loc("a")
    } loc("a")
    %2 = tf_executor.island wraps "tf.NoOp"() : () -> () loc(#later)
    tf_executor.fetch loc("a")
  } loc("a")
  return loc("a")
} loc("a")
#later = loc("c")

//= module {
//=   func.func @f() {
//=     tf_executor.graph {
//=       %control = tf_executor.island wraps "tf.NoOp"() : () -> () loc(#loc1)
//=       %control_0 = tf_executor.island {
//=         "tf.NoOp"() : () -> () loc(#loc2)
//=         tf_executor.yield loc(#loc1)
//=       } loc(#loc1)
//=       %control_1 = tf_executor.island wraps "tf.NoOp"() : () -> () loc(#loc3)
//=       tf_executor.fetch loc(#loc1)
//=     } loc(#loc1)
//=     return loc(#loc1)
//=   } loc(#loc1)
//= } loc(#loc)
//= #loc = loc("<stdin>":0:0)
//= #loc1 = loc("a")
//= #loc2 = loc("b")
//= #loc3 = loc("c")

// -----

func.func @f(%a: tensor<f32>, %b: tensor<f32>) {
  %r:2 = tf_device.replicate(%a as %shared: tensor<f32>, [%a, %b] as %own: tensor<f32>) {n = 2 : i32, devices = {HOST = ["/cpu:0", "/cpu:1"]}} {
    %0 = "tf_device.launch"() ({
      tf_device.return %own : tensor<f32>
    }) {device = "HOST"} : () -> tensor<f32>
    tf_device.return %0 : tensor<f32>
  }
  tf_device.send %a "key" "/job:b" : tensor<f32>
  %1 = tf_device.receive "key" "/job:a" : tensor<f32>
  tf_device.remote_run "/job:b" @f(%a, %1) : (tensor<f32>, tensor<f32>) -> ()
  return
}

//= module {
//=   func.func @f(%arg0: tensor<f32>, %arg1: tensor<f32>) {
//=     %0:2 = tf_device.replicate([%arg0, %arg1] as %arg2: tensor<f32>, %arg0 as %arg3: tensor<f32>) {devices = {HOST = ["/cpu:0", "/cpu:1"]}, n = 2 : i32} {
//=       %2 = "tf_device.launch"() <{device = "HOST"}> ({
//=         tf_device.return %arg2 : tensor<f32>
//=       }) : () -> tensor<f32>
//=       tf_device.return %2 : tensor<f32>
//=     }
//=     tf_device.send %arg0 "key" "/job:b" : tensor<f32>
//=     %1 = tf_device.receive "key" "/job:a" : tensor<f32>
//=     tf_device.remote_run "/job:b" @f(%arg0, %1) : (tensor<f32>, tensor<f32>) -> ()
//=     return
//=   }
//= }
