"""The train step of the example `slip`: three MLP blocks and Adam on a mesh of data=2 by model=4.

Prints the milliseconds of CPU that JAX takes to lower and compile it after one split has changed.
"""

import time

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import optax
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P


class Block(nn.Module):
    @nn.compact
    def __call__(self, x):
        h = nn.LayerNorm(name="ln")(x)
        h = nn.Dense(4096, name="up")(h)
        h = nn.gelu(h)
        return x + nn.Dense(1024, name="down")(h)


class Model(nn.Module):
    @nn.compact
    def __call__(self, x):
        for i in range(3):
            x = Block(name=f"b{i}")(x)
        return x


model, optimiser = Model(), optax.adam(1e-3)


def step(params, opt, x, y):
    loss, grads = jax.value_and_grad(lambda p: jnp.mean((model.apply(p, x) - y) ** 2))(params)
    updates, opt = optimiser.update(grads, opt, params)
    return optax.apply_updates(params, updates), opt, loss


def lower(overrides):
    """`overrides` maps the end of a parameter's path to the PartitionSpec that it gets instead of the usual one."""
    mesh = Mesh(np.array(jax.devices()).reshape(2, 4), ("data", "model"))
    specs = {
        **overrides,
        "['up']['kernel']": P(None, "model"),
        "['up']['bias']": P("model"),
        "['down']['kernel']": P("model", None),
    }

    def sharding(path, _):
        name = jax.tree_util.keystr(path)
        return NamedSharding(mesh, next((spec for end, spec in specs.items() if name.endswith(end)), P()))

    x = jax.ShapeDtypeStruct((16, 512, 1024), jnp.float32)
    params = jax.eval_shape(model.init, jax.random.key(0), x)
    opt = jax.eval_shape(optimiser.init, params)
    state = [jax.tree_util.tree_map_with_path(sharding, tree) for tree in (params, opt)]
    batch, whole = NamedSharding(mesh, P("data")), NamedSharding(mesh, P())
    jitted = jax.jit(step, in_shardings=(*state, batch, batch), out_shardings=(*state, whole), donate_argnums=(0, 1))
    return jitted.lower(params, opt, x, x)


jax.config.update("jax_num_cpu_devices", 8)
lower({"['b1']['down']['kernel']": P(None, "model")}).compile()
start = time.process_time()
lower({}).compile()
print((time.process_time() - start) * 1000)
