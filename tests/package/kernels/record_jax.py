"""Usage: python record_jax.py > jax.jsonl, with jaxlib 0.9."""

import os
import re

os.environ["XLA_FLAGS"] = "--xla_allow_excess_precision=false"

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from recording import EDGES, floats, integers, record


def case(name, function, *arguments, compiled=False):
    lowered = jax.jit(lambda *x: jax.tree.leaves(function(*x)), keep_unused=True).lower(*arguments)
    results = lowered.compile()(*arguments)
    record(name, lowered.as_text(), arguments, results)
    if compiled:
        text = re.sub(r", metadata=\{.*\}|(?s:FileNames\n.*?\n\n\n)", "", lowered.compile().as_text())
        record(f"{name}, compiled", text, arguments, results)


def each(names):
    return lambda *x: [getattr(lax, name)(*x) for name in names.split()]


def pairs(values):
    return [axis.ravel() for axis in np.meshgrid(values, values)]


def with_gradient(function):
    def both(*x):
        y, backward = jax.vjp(function, *x)
        return y, backward(y)

    return both


def convolution(**options):
    layout = ("NWC", "OIW", "CNW")
    return with_gradient(lambda x, w: lax.conv_general_dilated(x, w, dimension_numbers=layout, **options))


def attention(q, k):
    return jnp.einsum("bqk,bkd->qbd", jax.nn.softmax(jnp.einsum("bqd,bkd->bqk", q, k)), k)


def complexes(x, y):
    z = lax.complex(x, y)
    return [
        part for w in (z * z, 1 / z, jnp.exp(z), z @ z.T, jnp.fft.fft(z), jnp.fft.rfft(x)) for part in (w.real, w.imag)
    ]


case("functions", each("sign floor expm1 log1p tanh rsqrt logistic asinh erf erf_inv lgamma digamma bessel_i1e"), EDGES)
case("halves", each("add mul div rem max min nextafter ne lt"), *pairs(EDGES[3:].astype(np.float16)))
case("conversions", lambda x: [x.astype(t) for t in (np.int8, np.uint32, bool, jnp.bfloat16, jnp.float8_e4m3fn)], EDGES)
case("precision", lambda x: [lax.reduce_precision(x, 4, 1), lax.bitcast_convert_type(x, np.uint16)], EDGES)
for values in np.int8([0, 3, 8, -1, -128]), np.uint32([0, 3, 32, 2**32 - 1]):
    case(
        f"edges of {values.dtype}",
        each("mul div rem shift_left shift_right_arithmetic shift_right_logical ge"),
        *pairs(values),
    )
case("complex numbers", complexes, floats(2, 3), floats(2, 3))
case("attention", with_gradient(attention), floats(2, 3, 2), floats(2, 3, 2))
case(
    "groups of features",
    convolution(window_strides=[2], padding=[(-1, 2)], lhs_dilation=[2], feature_group_count=2),
    floats(2, 5, 4),
    floats(2, 2, 3),
    compiled=True,
)
case(
    "groups of examples",
    convolution(window_strides=[1], padding="SAME", rhs_dilation=[2], batch_group_count=2),
    floats(4, 5, 2),
    floats(2, 2, 2),
)
case(
    "pool",
    with_gradient(lambda x: lax.reduce_window(x, -np.inf, lax.max, (2, 3), (1, 2), "SAME")),
    np.round(floats(3, 5)),
    compiled=True,
)
case("reductions", lambda x: [x.sum(), jnp.argmax(x), jnp.cumsum(x[:9])], integers(-99, 99, 601, dtype=np.int8))
case("sorts", lambda x: [jnp.argsort(x), lax.top_k(jnp.stack([x, -x]), 3)], EDGES, compiled=True)
case(
    "gathers",
    lambda x, i: [jnp.take(x, i, 1, mode="clip"), jax.vmap(lambda row, at: lax.dynamic_slice(row, (at,), (2,)))(x, i)],
    floats(3, 4),
    np.int32([5, -2, 1]),
    compiled=True,
)
case(
    "scatters",
    lambda x, i, u: [x.at[i].add(u), x.at[i, 1].max(u[:, 0])],
    floats(3, 2),
    np.int32([2, 7, 0, 2]),
    floats(4, 2),
)
case(
    "moves",
    lambda x, k: [
        lax.pad(x, x[0, 0], [(1, -1, 2), (-2, 1, 1)]),
        jnp.concatenate([x.T, x.T[::-2]]),
        lax.dynamic_update_slice(x, x[:1, :2], (k, k)),
    ],
    floats(2, 3),
    np.array(2, np.int32),
    compiled=True,
)
case("random bits", lambda state: lax.rng_bit_generator(state, (5,), np.uint32), np.uint32([1, 2, 3, 4]))
