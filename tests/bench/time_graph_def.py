"""Prints how many milliseconds TensorFlow takes from the bytes of a GraphDef to MLIR text."""

import statistics
import sys
import timeit
from pathlib import Path

import tensorflow as tf

data: bytes = Path(sys.argv[1]).read_bytes()


def convert() -> str:
    return tf.mlir.experimental.convert_graph_def(tf.compat.v1.GraphDef.FromString(data), pass_pipeline="")


print(1000 * statistics.median(timeit.repeat(convert, number=1, repeat=5)))
