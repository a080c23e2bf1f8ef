// Affine maps and sets. Each function takes the generator `g` (see generator.mjs).

function constant(g) {
  if (g.percent(2)) return g.pick(["9223372036854775807", "4611686018427387904", "4294967296", "0x10"]);
  return `${g.pick([0, 1, 1, 2, 2, 2, 3, 4, 4, 6, 8, 12, -1, -2, -4])}`;
}

function expression(g, names, symbols, depth) {
  if (depth === 0) return names.length > 0 && g.percent(75) ? g.pick(names) : constant(g);
  const operand = (allowed = names) => {
    const inner = g.below(depth);
    const text = expression(g, allowed, symbols, inner);
    return inner > 0 && (allowed !== names || g.percent(70)) ? `(${text})` : text;
  };
  const factor = () => (g.percent(70) ? constant(g) : operand(g.slips() ? names : [...symbols]));
  return g.oneOf(
    () => `${operand()} + ${operand()}`,
    () => `${operand()} ${g.pick(["+", "-"])} ${operand()} ${g.pick(["+", "-"])} ${operand()}`,
    () => `${operand()} * ${factor()}`,
    () => `${factor()} * (${operand()})`,
    () => `${operand()} ${g.pick(["mod", "floordiv", "ceildiv"])} ${factor()}`,
    () => `(${operand()} * ${factor()} + ${operand()}) ${g.pick(["mod", "floordiv", "ceildiv"])} ${factor()}`,
    () => `-${operand()}`,
    () => {
      const [dividend, divisor] = [`(${operand()})`, factor()];
      return `${g.percent(30) ? `${operand()} + ` : ""}${dividend} - (${dividend} floordiv ${divisor}) * ${divisor}`;
    },
  );
}

/** A sum that nests to the left. The printer drops the parentheses of one that nests to the right. */
function flatSum(g, names) {
  const term = (name) => g.pick([name, `${name} * ${g.between(-4, 4)}`, `${name} floordiv 4`, `${name} mod 3`]);
  return [...names.filter(() => g.percent(60)).map(term), g.between(-9, 9)].join(" + ");
}

function withVariables(g, rank, body) {
  const dimensions = g.percent(80) ? g.times(rank, (i) => `d${i}`) : ["i", "mod", "f32", "d0", "k"].slice(0, rank);
  const symbols = g.times(g.pick([0, 0, 1, 2]), (i) => (g.slips() ? "d0" : `s${i}`));
  const names = [...dimensions, ...symbols];
  const make = () => (g.lossless ? flatSum(g, names) : expression(g, names, symbols, g.below(4)));
  return `(${dimensions.join(", ")})${symbols.length > 0 ? `[${symbols.join(", ")}]` : ""} ${body(make, dimensions)}`;
}

export function affineMap(g, rank = g.below(4)) {
  const results = (make, dimensions) => `-> (${g.percent(12) ? dimensions.join(", ") : g.list(0, 3, make)})`;
  return `affine_map<${withVariables(g, rank, results)}>`;
}

export function integerSet(g) {
  const comparison = () => g.pick(g.slips() ? [">", "<", "="] : g.lossless ? [">=", "=="] : [">=", "<=", "=="]);
  const constraint = (make) => `${make()} ${comparison()} ${g.lossless || g.percent(50) ? 0 : make()}`;
  return `affine_set<${withVariables(g, g.below(4), (make) => `: (${g.list(0, 3, () => constraint(make))})`)}>`;
}
