"""Runs the StableHLO on standard input in the reference interpreter, and prints the milliseconds.

Floats are random, and an integer argument is the number on the command line.
"""

import sys
import time

import numpy as np
from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
from jaxlib.mlir.dialects import stablehlo


def argument(of: ir.RankedTensorType) -> ir.Attribute:
    if str(of.element_type) == "f32":
        return ir.DenseElementsAttr.get(np.random.default_rng(0).random(of.shape, np.float32) - 0.5)
    return ir.Attribute.parse(f"dense<{sys.argv[1]}> : {of}")


text = sys.stdin.read()
with make_ir_context(), ir.Location.unknown():
    main = ir.Module.parse(text)
    arguments = [argument(one.type) for one in main.body.operations[0].arguments]
    start = time.perf_counter()
    stablehlo.eval_module(ir.Module.parse(text), arguments)
    print((time.perf_counter() - start) * 1000)
