"""What the two recorders share. Each writes lines of JSON: a program, its arguments, and what the real system gave."""

import json

import numpy as np

random = np.random.default_rng(7)
EDGES = np.float32([0, -0.0, 1, -1, 0.5, 2.5, -7.25, 300, np.inf, -np.inf, np.nan])


def floats(*shape, dtype=np.float32):
    return np.round(random.normal(size=shape) * 2, 1).astype(dtype)


def integers(low, high, *shape, dtype=np.int32):
    return random.integers(low, high, size=shape).astype(dtype)


def attribute(array):
    name = array.dtype.name.replace("uint", "ui").replace("int", "i").replace("float", "f")
    return f'dense<"0x{array.tobytes().hex()}"> : tensor<{"".join(f"{size}x" for size in array.shape)}{name}>'


def numbers(array):
    array = np.asarray(array)
    return " ".join(str(int(x)) if array.dtype.kind in "iub" else f"{float(x):.7g}" for x in array.ravel())


def record(name, text, arguments, results):
    case = {"name": name, "args": list(map(attribute, arguments)), "results": list(map(numbers, results)), "text": text}
    print(json.dumps(case))
