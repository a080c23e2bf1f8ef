// Programs for timing the propagation of shardings.
const T = "tensor<4096x4096xf32>";
const on = (dimensions) => `{sdy.sharding = #sdy.sharding<@mesh, ${dimensions}>}`;

/** Layers that carry the rows' axis forward from the input, and the columns' backward from the result. */
function layers(ops, devices = 8) {
  const lines = Array.from({ length: ops / 2 }, (_, layer) => [
    `%p${layer} = stablehlo.dot_general %h${layer}, %w, contracting_dims = [1] x [0] : (${T}, ${T}) -> ${T}`,
    `%h${layer + 1} = stablehlo.add %p${layer}, %h${layer} : ${T}`,
  ]).flat();
  return `sdy.mesh @mesh = <["data"=2, "model"=${devices / 2}]>
func.func @main(%h0: ${T} ${on('[{"data"}, {?}]')}, %w: ${T}) -> (${T} ${on('[{?}, {"model"}]')}) {
${lines.join("\n")}
return %h${ops / 2} : ${T}
}`;
}

export const PROPAGATIONS = {
  "propagation through layers": layers,
  "the same on 4,096 devices": (ops) => layers(ops, 4096),
};

export function propagate(engine, text) {
  const doc = engine.open(text);
  const { axes } = doc.sharding({ op: 2, argument: 1 });
  doc.dispose();
  if (axes[1][0] !== "model") throw new Error("the sharding has not reached the weights");
}
