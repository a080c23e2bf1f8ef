// A small classifier on two devices.
// Each op is coloured by where it runs. An edge
// between colours is a tensor that gets copied.
//
// Try it: move the Relu to GPU:0, or add a
// number to the bias and see what breaks.

func.func @classify(
    %x: tensor<8x4xf32> {tf.device = "/CPU:0"},
    %w: tensor<4x3xf32> {tf.device = "/GPU:0"}
) -> tensor<8xi64> {
  %clipped = "tf.Relu"(%x) {device = "/CPU:0"}
    : (tensor<8x4xf32>) -> tensor<8x4xf32>

  %product = "tf.MatMul"(%clipped, %w)
    {device = "/GPU:0", transpose_b = false}
    : (tensor<8x4xf32>, tensor<4x3xf32>)
    -> tensor<8x3xf32>

  %bias = "tf.Const"() {
    device = "/GPU:0",
    value = dense<[0.1, -0.5, 2.0]> : tensor<3xf32>
  } : () -> tensor<3xf32>

  %scores = "tf.BiasAdd"(%product, %bias)
    {device = "/GPU:0", data_format = "NHWC"}
    : (tensor<8x3xf32>, tensor<3xf32>)
    -> tensor<8x3xf32>

  %odds = "tf.Softmax"(%scores) {device = "/GPU:0"}
    : (tensor<8x3xf32>) -> tensor<8x3xf32>

  %axis = "tf.Const"()
    {device = "/CPU:0", value = dense<1> : tensor<i32>}
    : () -> tensor<i32>

  %label = "tf.ArgMax"(%odds, %axis) {device = "/CPU:0"}
    : (tensor<8x3xf32>, tensor<i32>) -> tensor<8xi64>

  return %label : tensor<8xi64>
}
