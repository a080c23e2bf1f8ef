// Programs that change a few small tensors in many ways, and go on using their old versions.
import { Random } from "../differential/random.mjs";

const whole = "tensor<4xi32>";
const half = "tensor<2xi32>";
const square = "tensor<2x2xi32>";

export const tensorArguments = [
  `dense<[1, 2, 3, 4]> : ${whole}`,
  `dense<[10, 20, 30, 40]> : ${whole}`,
  "77 : i32",
  "true",
  "false",
];

/** The ops of one block, and the values that the next op can use. */
class Block {
  lines = [];

  constructor(program, depth, { wholes, halves, numbers, indices }) {
    Object.assign(this, { program, depth, random: program.random });
    Object.assign(this, { wholes: [...wholes], halves: [...halves], numbers: [...numbers], indices: [...indices] });
  }

  name = () => `%v${this.program.names++}`;
  /** Mostly the latest, so that chains form. */
  any = (values) => (this.random.percent(50) ? values.at(-1) : this.random.pick(values));
  whole = () => this.any(this.wholes);
  number = () => this.any(this.numbers);
  index = () => this.random.pick(this.indices);
  flag = () => this.random.pick(["%p", "%q"]);
  box = () => `[${this.random.pick(["0", "1", "2", "%c1"])}] [2] [1]`;

  /** Adds the op, and its results to these lists. */
  add(op, ...lists) {
    const names = lists.map(this.name);
    this.lines.push(`${names.join(", ")} = ${op}`);
    for (const [at, list] of lists.entries()) list.push(names[at]);
    return names[0];
  }

  /** A region with a few ops. `begin` adds what it takes, and `end` gives its last lines. */
  region(begin, end) {
    const inner = new Block(this.program, this.depth + 1, this);
    const header = begin(inner) ?? "";
    inner.fill(this.random.between(1, 3));
    const last = end(inner);
    return `{\n${[header, ...inner.lines, last].join("\n")}\n}`;
  }

  fill(count) {
    for (let made = 0; made < count; made++) this.random.pick(this.depth < 2 ? [...plain, ...nested] : plain)(this);
  }
}

const insert = (b, into, type, at, list) => b.add(`tensor.insert ${b.number()} into ${into}[${at}] : ${type}`, list);
const extractSlice = (b, from, box) => b.add(`tensor.extract_slice ${from}${box} : ${whole} to ${half}`, b.halves);
const insertSlice = (b, part, into, box) =>
  b.add(`tensor.insert_slice ${part} into ${into}${box} : ${half} into ${whole}`, b.wholes);
const output = (b) => `outs(${b.random.percent(30) ? "%empty" : b.whole()} : ${whole}) -> ${whole}`;

const plain = [
  (b) => insert(b, b.whole(), whole, b.index(), b.wholes),
  (b) => insert(b, b.any(b.halves), half, "%c1", b.halves),
  (b) =>
    b.add(
      `arith.addi ${b.add(`tensor.extract ${b.whole()}[${b.index()}] : ${whole}`, [])}, ${b.number()} : i32`,
      b.numbers,
    ),
  (b) => extractSlice(b, b.whole(), b.box()),
  (b) => insertSlice(b, b.any(b.halves), b.whole(), b.box()),
  (b) => {
    const [from, box] = [b.whole(), b.box()];
    insertSlice(b, insert(b, extractSlice(b, from, box), half, "%c0", []), from, box);
  },
  (b) => {
    const view = b.add(`tensor.expand_shape ${b.whole()} [[0, 1]] output_shape [2, 2] : ${whole} into ${square}`, []);
    b.add(
      `tensor.collapse_shape ${insert(b, view, square, "%c1, %c0", [])} [[0, 1]] : ${square} into ${whole}`,
      b.wholes,
    );
  },
  (b) => b.add(`tensor.from_elements ${b.number()}, ${b.number()} : ${half}`, b.halves),
  (b) =>
    b.add(`tensor.concat dim(0) ${b.any(b.halves)}, ${b.any(b.halves)} : (${half}, ${half}) -> ${whole}`, b.wholes),
  (b) => b.add(`arith.constant dense<[${b.program.names}, 6, 7, 8]> : ${whole}`, b.wholes),
  (b) => b.add(`arith.select ${b.flag()}, ${b.whole()}, ${b.whole()} : ${whole}`, b.wholes),
  (b) => b.add(`linalg.fill ins(${b.number()} : i32) ${output(b)}`, b.wholes),
  (b) => b.add(`linalg.add ins(${b.whole()}, ${b.whole()} : ${whole}, ${whole}) ${output(b)}`, b.wholes),
  (b) => {
    const type = `(${whole}, ${whole}, i32, i1, i1) -> (${whole}, ${whole}, i32)`;
    const call = `func.call @helper(${b.whole()}, ${b.whole()}, ${b.number()}, %p, %q) : ${type}`;
    if (b.program.hasHelper) b.add(call, b.wholes, b.wholes, b.numbers);
  },
];

const nested = [
  (b) => {
    const branch = () =>
      b.region(
        () => {},
        (inner) => `scf.yield ${inner.whole()} : ${whole}`,
      );
    b.add(`scf.if ${b.flag()} -> ${whole} ${branch()} else ${branch()}`, b.wholes);
  },
  (b) => {
    const [counter, first, second] = [b.name(), b.name(), b.name()];
    const begin = (inner) => {
      inner.indices.push(counter);
      inner.wholes.push(first, second);
    };
    const body = b.region(begin, (inner) => `scf.yield ${inner.whole()}, ${inner.whole()} : ${whole}, ${whole}`);
    const carried = `iter_args(${first} = ${b.whole()}, ${second} = ${b.whole()}) -> (${whole}, ${whole})`;
    b.add(`scf.for ${counter} = %c0 to ${b.index()} step %c1 ${carried} ${body}`, b.wholes, b.wholes);
  },
  (b) => {
    const [counter, shared] = [b.name(), b.name()];
    const box = `[${counter}] [2] [2]`;
    const put = (inner) =>
      `tensor.parallel_insert_slice ${inner.any(inner.halves)} into ${shared}${box} : ${half} into ${whole}`;
    const body = b.region(
      (inner) => void extractSlice(inner, shared, box),
      (inner) => `scf.forall.in_parallel { ${put(inner)} }`,
    );
    b.add(`scf.forall (${counter}) in (2) shared_outs(${shared} = ${b.whole()}) -> ${whole} ${body}`, b.wholes);
  },
];

function functionOf(program, name, ops) {
  const indices = ["%c0", "%c1", "%c2", "%c3"];
  const body = new Block(program, 0, { wholes: ["%a", "%b"], halves: ["%pair"], numbers: ["%x"], indices });
  body.fill(ops);
  return `func.func @${name}(%a: ${whole}, %b: ${whole}, %x: i32, %p: i1, %q: i1) -> (${whole}, ${whole}, i32) {
${indices.map((index, number) => `${index} = arith.constant ${number} : index`).join("\n")}
%empty = tensor.empty() : ${whole}
%pair = tensor.from_elements %x, %x : ${half}
${body.lines.join("\n")}
return ${body.wholes.at(-1)}, ${body.whole()}, ${body.numbers.at(-1)} : ${whole}, ${whole}, i32
}
`;
}

/** Its `@main` takes `tensorArguments`. */
export function tensorProgram(seed) {
  const program = { random: new Random(seed), names: 0, hasHelper: false };
  const helper = functionOf(program, "helper", program.random.below(3));
  program.hasHelper = true;
  return helper + functionOf(program, "main", program.random.between(2, 7));
}
