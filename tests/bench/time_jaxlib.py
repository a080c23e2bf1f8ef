"""For each line of standard input, reads the file that it names, and answers with the milliseconds.

MLIR is also verified and printed, and HLO is only parsed.
"""

import sys
import time
from pathlib import Path

from jax._src.interpreters.mlir import make_ir_context
from jaxlib._jax import hlo_module_from_text
from jaxlib.mlir.ir import Module

for line in sys.stdin:
    text = Path(line.rstrip("\n")).read_text(encoding="utf-8")
    if line.endswith(".hlo\n"):
        start = time.perf_counter()
        module = hlo_module_from_text(text)
        print((time.perf_counter() - start) * 1000, flush=True)
        del module
        continue
    with make_ir_context():
        start = time.perf_counter()
        str(Module.parse(text))
        print((time.perf_counter() - start) * 1000, flush=True)
