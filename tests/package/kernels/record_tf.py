"""Usage: python record_tf.py > tf.jsonl, with TensorFlow 2.19."""

import numpy as np
import tensorflow as tf
from recording import EDGES, floats, integers, record


def case(name, function, *arguments, passes="func.func(tf-executor-to-functional-conversion)"):
    def main(*x):
        return tf.nest.flatten(function(*x))

    traced = tf.function(main, autograph=False).get_concrete_function(
        *map(tf.TensorSpec.from_tensor, map(tf.constant, arguments))
    )
    text = tf.mlir.experimental.convert_function(traced, passes).replace(' {device = ""}', "")
    record(name, text, arguments, traced(*map(tf.constant, arguments)))


def variable(x):
    def handle():
        return tf.raw_ops.VarHandleOp(dtype=tf.float32, shape=[3], shared_name="v")

    with tf.control_dependencies([tf.raw_ops.AssignVariableOp(resource=handle(), value=x)]):
        added = tf.raw_ops.AssignAddVariableOp(resource=handle(), value=x * 2)
    with tf.control_dependencies([added]):
        return tf.raw_ops.ReadVariableOp(resource=handle(), dtype=tf.float32)


def gradient(x, w, b):
    with tf.GradientTape() as tape:
        tape.watch([w, b])
        loss = tf.reduce_mean(tf.square(tf.tanh(tf.nn.relu(tf.nn.bias_add(x @ w, b)))))
    return tape.gradient(loss, [w, b])


nn = tf.nn
case("activations", lambda x: [nn.relu6(x), nn.elu(x), nn.softplus(x), nn.leaky_relu(x), tf.round(x)], EDGES)
case("division", lambda x, y: [x // y, x % y, x / y], integers(-9, 9, 4, 1), np.int32([3, -2]))
case(
    "reductions",
    lambda x: [
        tf.reduce_max(x, [0, -1]),
        tf.reduce_any(x > 2, 1),
        tf.argmin(x, 1),
        nn.log_softmax(x),
        tf.cumsum(x, 1, True, True),
    ],
    floats(2, 3, 2),
)
case(
    "moves",
    lambda x: [
        x[1, ::-2, None],
        tf.tile(x, [2, 1]),
        tf.pad(x, [[1, 0], [0, 2]]),
        tf.split(x, [1, -1], 1),
        tf.stack(tf.unstack(x), 1),
        tf.range(2.0, 0.0, -0.75),
    ],
    floats(2, 3),
)
case(
    "lookups",
    lambda x, i: [tf.gather(x, i, batch_dims=1), tf.gather_nd(x, i), tf.one_hot(i, 3, axis=0), tf.math.top_k(x, 2)],
    floats(2, 3),
    np.int32([[1, 2], [0, 1]]),
)
case(
    "windows",
    lambda x, w: [
        nn.conv2d(x, w, 2, "SAME"),
        nn.depthwise_conv2d(x, w, [1] * 4, "VALID"),
        nn.max_pool2d(x, 2, 2, "VALID"),
        nn.avg_pool2d(x, 3, 2, "SAME"),
    ],
    floats(1, 3, 4, 2),
    floats(2, 3, 2, 2),
)
case("gradient", gradient, floats(4, 3) / 4, floats(3, 2), floats(2))
case("a variable, in islands", variable, floats(3), passes="")
