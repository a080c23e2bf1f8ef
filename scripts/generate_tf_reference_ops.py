"""Writes core/dialects/tf/reference_ops.inc from an installed TensorFlow.

TFG's types do not tell a reference from a tensor, so the placer needs the registry's word for it.
"""

from pathlib import Path

import tensorflow as tf
from tensorflow.core.framework import op_def_pb2
from tensorflow.python.client import pywrap_tf_session

OUTPUT = Path(__file__).resolve().parent.parent / "core/dialects/tf/reference_ops.inc"


def pattern(arguments):
    """A letter for each argument, of which the last stands for all that follow."""
    letters = "".join("r" if argument.is_ref else "-" for argument in arguments)
    return letters.rstrip("-") + "-" if not letters.endswith("r") else letters


registry = op_def_pb2.OpList.FromString(pywrap_tf_session.TF_GetBuffer(pywrap_tf_session.TF_GetAllOpList()))
rows = sorted((op.name, pattern(op.input_arg), pattern(op.output_arg)) for op in registry.op)
lines = [f'{{"{name}", "{inputs}", "{outputs}"}},\n' for name, inputs, outputs in rows if "r" in inputs + outputs]
heading = f"// Generated from TensorFlow {tf.__version__} by scripts/{Path(__file__).name}. Do not edit.\n"
OUTPUT.write_text(heading + "".join(lines))
