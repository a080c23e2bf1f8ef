// Runnable programs with much to simplify: telling constants, values used twice, loops that hardly run, and branches.
import { Random } from "../random.mjs";
import { constant } from "./scalars.mjs";
import { Scope } from "./scope.mjs";

const TYPES = ["i32", "i32", "i32", "i1", "i8", "f32"];
const PARAMETERS = ["i32", "i32", "i1", "i8", "f32", "index"];
const LITERALS = {
  i1: [0, 1],
  i8: [0, 1, -1, 127, -128],
  i32: [0, 0, 1, 1, -1, 2, 7],
  f32: ["0.0", "-0.0", "1.0", "2.5"],
  index: [0, 1, 2, 3],
};
const words = (text) => text.split(" ");

export class RedundantPrograms {
  #random;
  #helpers = [];

  constructor(seed) {
    this.#random = new Random(seed);
  }

  /** `{ text, args }`, whose function is `@main`. */
  next() {
    this.#helpers = [];
    const main = this.#function("@main", PARAMETERS, ["i32", "i32", "i1", "i8", "f32"], 0);
    const args = PARAMETERS.map((type) => `${this.#random.pick(LITERALS[type])} : ${type}`);
    return { text: `${[...this.#helpers, main].join("\n")}\n`, args };
  }

  #value(scope, type, constantChance = 25) {
    const found = this.#random.percent(constantChance) ? undefined : scope.find(type);
    return found ?? constant(scope, type, this.#random.pick(LITERALS[type]));
  }

  /** `%a, %b : i32, f32` */
  #typed(scope, types) {
    return types.length === 0
      ? ""
      : `${types.map((type) => this.#value(scope, type)).join(", ")} : ${types.join(", ")}`;
  }

  #someTypes(least = 0) {
    return this.#random.times(this.#random.between(least, 3), () => this.#random.pick(TYPES));
  }

  #function(name, parameters, results, depth) {
    const random = this.#random;
    const entry = new Scope(random);
    entry.depth = depth;
    const signature = parameters.map((type) => `${entry.offer(type)}: ${type}`);
    this.#fill(entry, random.between(1, 6));
    const blocks = random.percent(35) ? random.times(random.between(1, 4), () => this.#someTypes()) : [];
    // Branches only go forward, and a block sees only the entry and itself.
    const end = (scope, at) => {
      const edge = () => {
        const to = random.between(at, blocks.length - 1);
        return `^bb${to}${blocks[to].length > 0 ? `(${this.#typed(scope, blocks[to])})` : ""}`;
      };
      if (at === blocks.length) return `return ${this.#typed(scope, results)}`;
      return random.percent(40) ? `cf.br ${edge()}` : `cf.cond_br ${this.#value(scope, "i1")}, ${edge()}, ${edge()}`;
    };
    entry.lines.push(end(entry, 0));
    for (const [at, types] of blocks.entries()) {
      const block = entry.inner();
      block.lines.push(`^bb${at}(${types.map((type) => `${block.offer(type)}: ${type}`).join(", ")}):`);
      this.#fill(block, random.below(3));
      block.lines.push(end(block, at + 1));
      entry.lines.push(...block.lines);
    }
    return `func.func ${name}(${signature.join(", ")}) -> (${results.join(", ")}) ${entry}`;
  }

  #fill(scope, count) {
    for (let made = 0; made < count; made++) {
      if (scope.depth < 2 && this.#random.percent(25)) this.#control(scope);
      else this.#compute(scope, this.#random.pick(TYPES));
    }
  }

  #compute(scope, type) {
    const random = this.#random;
    const one = (of = type) => this.#value(scope, of);
    const binary = (names) => `arith.${random.pick(words(names))} ${one()}, ${one()} : ${type}`;
    const select = () => `arith.select ${one("i1")}, ${one()}, ${one()} : ${type}`;
    const bitwise = () => binary("andi ori xori");
    const compare = () => `arith.cmpi ${random.pick(words("eq ne slt uge"))}, ${one("i32")}, ${one("i32")} : i32`;
    const makers = {
      i1: [bitwise, select, compare, compare],
      i8: [() => binary("maxsi minsi maxui minui"), () => `arith.trunci ${one("i32")} : i32 to i8`],
      f32: [() => binary("addf subf mulf maximumf"), () => `arith.negf ${one()} : f32`],
      i32: [
        () => binary("addi subi"),
        () => binary("addi subi muli"),
        bitwise,
        select,
        () =>
          `arith.${random.pick(words("divsi remui shli"))} ${one()}, ${constant(scope, type, random.between(1, 2))} : i32`,
        () => `arith.${random.pick(words("extsi extui"))} ${one("i8")} : i8 to i32`,
        () => `arith.index_cast ${one("index")} : index to i32`,
      ],
    };
    scope.define(type, random.oneOf(...makers[type]));
  }

  #region(body, types, last = () => `scf.yield ${this.#typed(body, types)}`) {
    this.#fill(body, this.#random.below(3));
    body.lines.push(last());
    return body;
  }

  #control(scope) {
    const random = this.#random;
    const types = this.#someTypes(1);
    const list = `(${types.join(", ")})`;
    const body = scope.inner();
    const assigned = () => types.map((type) => `${body.offer(type)} = ${this.#value(scope, type)}`).join(", ");
    const choice = () =>
      `scf.if ${this.#value(scope, "i1", 15)} -> ${list} ${this.#region(body, types)} else ${this.#region(scope.inner(), types)}`;
    const op = random.oneOf(
      choice,
      choice,
      () => {
        const bounds = `${this.#value(scope, "index", 80)} to ${this.#value(scope, "index", 60)}`;
        const step = constant(scope, "index", random.between(1, 2));
        return `scf.for ${body.offer("index")} = ${bounds} step ${step} iter_args(${assigned()}) -> ${list} ${this.#region(body, types)}`;
      },
      () => {
        const after = scope.inner();
        const [left, passed] = [body.fresh(), after.fresh()];
        const start = `${assigned()}, ${left} = ${this.#value(scope, "index")}`;
        const all = [...types, "index"].join(", ");
        const withCount = (where, count) =>
          `${types.map((type) => this.#value(where, type)).join(", ")}, ${count} : ${all}`;
        const goesOn = body.hidden(`arith.cmpi sgt, ${left}, ${constant(body, "index", 0)} : index`);
        this.#region(body, types, () => `scf.condition(${goesOn}) ${withCount(body, left)}`);
        after.lines.push(`^bb0(${types.map((type) => `${after.offer(type)}: ${type}`).join(", ")}, ${passed}: index):`);
        const less = after.hidden(`arith.subi ${passed}, ${constant(after, "index", 1)} : index`);
        this.#region(after, types, () => `scf.yield ${withCount(after, less)}`);
        types.push("index");
        return `scf.while (${start}) : (${all}) -> (${all}) ${body} do ${after}`;
      },
      () => {
        const parameters = this.#someTypes(1);
        const helper = this.#function("private @helper", parameters, types, scope.depth + 1);
        const name = `@helper${this.#helpers.length}`;
        this.#helpers.push(helper.replace("@helper", name));
        return `func.call ${name}(${parameters.map((type) => this.#value(scope, type)).join(", ")}) : (${parameters.join(", ")}) -> ${list}`;
      },
    );
    scope.lines.push(`${types.map((type) => scope.offer(type)).join(", ")} = ${op}`);
  }
}
