// print: none
// All of these are sound.
module attributes {mhlo.num_partitions = 8 : i32} {
  func.func private @f(
    tensor<5x3xf32> {mhlo.sharding = "{devices=[4,2]<=[2,4]T(1,0)}"},
    tensor<4xf32> {mhlo.sharding = "{devices=[2,2,2]7,6,5,4,3,2,1,0 last_tile_dims={manual, replicated}}"},
    tensor<4xf32> {mhlo.sharding = "{maximal device=7 metadata={op_name=\"a}\"}}"},
    tensor<4xf32> {mhlo.sharding = "\08\01\1A\01\01\22\01\00"},
    tensor<4xf32> {mhlo.sharding = ""},
    tuple<tensor<f32>, tuple<tensor<8xf32>>> {mhlo.sharding = "{{manual}, /*index=1*/{devices=[8]<=[8]}}"})
}

// -----

module attributes {mhlo.num_partitions = 4 : i32} {
  func.func private @f(
    tensor<4xf32> {mhlo.sharding = "{devices=[2,2]<=[4]}"},
//> 46: warning at «[2,2]»: this sharding is for a tensor of 2 dimensions, but the tensor has 1 [sharding-rank]
    tensor<4xf32> {mhlo.sharding = "{devices=[2]<=[2]}"},
//> 46: warning at «[2]»: this grid has 2 devices, but the program is for 4 [mesh-devices]
    tensor<4xf32> {mhlo.sharding = "{devices=[4]0,1,2}"},
//> 49: warning at «0,1,2»: the grid has room for 4 devices, but is given 3 [mesh-devices]
    tensor<4xf32> {mhlo.sharding = "{devices=[4]0,1,2,2}"},
//> 49: warning at «0,1,2,2»: the list must have each of the devices 0 to 3 once, but has 2 twice [mesh-devices]
    tensor<4xf32> {mhlo.sharding = "{devices=[4]<=[2,2]T(1,1)}"},
//> 49: warning at «<=[2,2]T(1,1)»: 'T(…)' must list each of the dimensions 0 to 1 once [mesh-devices]
    tensor<4xf32> {mhlo.sharding = "{devices=[0]<=[0]}"},
//> 46: warning at «[0]»: every size in a tile assignment must be at least 1 [mesh-axes]
    tensor<4xf32> {mhlo.sharding = "{maximal device=4}"},
//> 46: warning at «device=4»: there is no device 4 in a program for 4 devices [mesh-devices]
    tensor<4xf32> {mhlo.sharding = "{maximal}"},
//> 38: warning at «maximal»: a maximal sharding names one device: '{maximal device=0}' [mesh-devices]
    tensor<4xf32> {mhlo.sharding = "{replicate}"},
//> 38: warning at «replicate»: expected 'replicated', 'maximal', 'manual', 'devices=' or '}', found 'replicate'; did you mean 'replicated'? [sharding-syntax]
    tensor<4xf32> {mhlo.sharding = "{replicate\64 é}"},
//> 36: warning at «"{replicate\64 é}"»: expected 'replicated', 'maximal', 'manual', 'devices=' or '}', found 'é' [sharding-syntax]
    tensor<4xf32> {mhlo.sharding = "{replicated"})
//> 36: warning at «"{replicated"»: expected 'replicated', 'maximal', 'manual', 'devices=' or '}', but the sharding ends [sharding-syntax]
  %a:2 = "demo.op"() {mhlo.sharding = "{{replicated}}"} : () -> (tensor<f32>, tensor<f32>)
//> 39: warning at «"{{replicated}}"»: this tuple has 1 sharding, but is for 2 tensors [sharding-count]
  %b:2 = "demo.op"() {mhlo.sharding = "{{replicated}, {devices=[4]<=[4]}}"} : () -> (tensor<4xf32>, tensor<f32>)
//> 64: warning at «[4]»: this sharding is for a tensor of 1 dimension, but the tensor has 0 [sharding-rank]
}

// -----
// All of these are sound: a message that starts with its metadata, a reserved device, and an outfeed's operands.
func.func @f(%t: !stablehlo.token, %a: tensor<8x8xf32>) {
  %0 = "demo.op"() {mhlo.sharding = ":\03\12\01a"} : () -> tensor<8x8xf32>
  %1 = "demo.op"() {mhlo.sharding = "{maximal device=-1}"} : () -> tensor<8x8xf32>
  %2 = "stablehlo.outfeed"(%a, %t) {mhlo.sharding = "{{devices=[2,1]<=[2]}, {replicated}}"} : (tensor<8x8xf32>, !stablehlo.token) -> !stablehlo.token
  %3 = "stablehlo.outfeed"(%a, %t) {mhlo.sharding = "{{devices=[2,1]<=[2]}}"} : (tensor<8x8xf32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----
func.func @f(%t: !stablehlo.token, %a: tensor<8x8xf32>) {
  %0 = "demo.op"() {mhlo.sharding = "\08\03\1A\05\02"} : () -> tensor<8x8xf32>
//> 37: warning at «"\08\03\1A\05\02"»: these bytes are no whole 'OpSharding' message: they are cut short or damaged [sharding-syntax]
  %1 = "demo.op"() {mhlo.sharding = "{devices = [2,2]<=[4]}"} : () -> tensor<8x8xf32>
//> 46: warning at « =»: nothing may stand between a name and its '=' [sharding-syntax]
  %2 = "demo.op"() {mhlo.sharding = "{maximal device =0}"} : () -> tensor<8x8xf32>
//> 53: warning at « =»: nothing may stand between a name and its '=' [sharding-syntax]
  %3 = "stablehlo.outfeed"(%a, %t) {mhlo.sharding = "{{devices=[2]<=[2]}, {replicated}}"} : (tensor<8x8xf32>, !stablehlo.token) -> !stablehlo.token
//> 64: warning at «[2]»: this sharding is for a tensor of 1 dimension, but the tensor has 2 [sharding-rank]
  return
}

// -----
// TensorFlow's keys. A variable's sharding is that of its contents, and one that is written twice is one fault.
func.func @f(%x: tensor<8xf32> {tf._XlaSharding = "\08\03\1A\02\02\01\22\02\00\01"}) {
//> 51: warning at «"\08\03\1A\02\02\01\22\02\00\01"»: this sharding is for a tensor of 2 dimensions, but the tensor has 1 [sharding-rank]
  %0 = "tf.XlaSharding"(%x) <{_XlaSharding = "\08\03\1A\02\02\01\22\02\00\01", sharding = "\08\03\1A\02\02\01\22\02\00\01"}> : (tensor<8xf32>) -> tensor<8xf32>
//> 46: warning at «"\08\03\1A\02\02\01\22\02\00\01"»: this sharding is for a tensor of 2 dimensions, but the tensor has 1 [sharding-rank]
  %1 = "tf.XlaSharding"(%x) <{sharding = "\08\03\1A\02\02\01\22\02\00\01"}> : (tensor<8xf32>) -> tensor<8xf32>
//> 42: warning at «"\08\03\1A\02\02\01\22\02\00\01"»: this sharding is for a tensor of 2 dimensions, but the tensor has 1 [sharding-rank]
  %2 = "tf.Neg"(%x) {_XlaSharding = "\08\03\1A\01\02\22\02\00\01"} : (tensor<8xf32>) -> tensor<8xf32>
  %3 = "tf.VarHandleOp"() {_XlaSharding = "\08\03\1A\01\02\22\02\00\01", container = "", shared_name = "w"} : () -> tensor<!tf_type.resource<tensor<8xf32>>>
  return
}
