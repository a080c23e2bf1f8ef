"""For each line of standard input, reads, verifies and prints the file that it names, and answers with the milliseconds."""

import sys
import time
from pathlib import Path

from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir.ir import Module

for line in sys.stdin:
    text = Path(line.rstrip("\n")).read_text(encoding="utf-8")
    with make_ir_context():
        start = time.perf_counter()
        str(Module.parse(text))
        print((time.perf_counter() - start) * 1000, flush=True)
