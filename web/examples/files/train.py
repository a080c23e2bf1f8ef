"""One step of training a small network on 8 devices."""
import flax.linen as nn
import jax
import optax
from jax.sharding import NamedSharding, PartitionSpec as P


class Block(nn.Module):
    @nn.compact
    def __call__(self, x):
        h = nn.RMSNorm(name="norm")(x)
        h = nn.Dense(2048, use_bias=False, name="up")(h)
        h = nn.relu(h)
        h = nn.Dense(512, use_bias=False, name="down")(h)
        return x + h


class Net(nn.Module):
    @nn.compact
    def __call__(self, x):
        x = Block(name="block0")(x)
        x = Block(name="block1")(x)
        return nn.Dense(10, name="head")(x)


def loss_of(params, x, y):
    error = Net().apply(params, x) - y
    return (error * error).mean()


def step(params, opt, x, y):
    loss, grads = jax.value_and_grad(loss_of)(params, x, y)
    updates, opt = adam.update(grads, opt)
    return optax.apply_updates(params, updates), opt, loss


def sharding_of(path, _):
    name = jax.tree_util.keystr(path)
    if "'up'" in name:
        return NamedSharding(mesh, P(None, "model"))
    if "'down'" in name:
        return NamedSharding(mesh, P("model", None))
    return NamedSharding(mesh, P())


adam = optax.adam(1e-3)
mesh = jax.make_mesh((2, 4), ("data", "model"), (jax.sharding.AxisType.Auto,) * 2)
x = jax.ShapeDtypeStruct((256, 512), "float32")
y = jax.ShapeDtypeStruct((256, 10), "float32")
params = jax.eval_shape(Net().init, jax.random.key(0), x)
opt = jax.eval_shape(adam.init, params)
state = jax.tree.map_with_path(sharding_of, (params, opt))
batch = NamedSharding(mesh, P("data"))
jitted = jax.jit(step, in_shardings=(*state, batch, batch))
print(jitted.lower(params, opt, x, y).as_text(debug_info=True), end="")
