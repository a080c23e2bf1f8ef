// Programs that run to their end with no undefined behaviour, whatever their arguments are.
import { Random } from "../random.mjs";
import { anyMatrix, matrixOp, matrixValue } from "./matrices.mjs";
import { compute, condition, constant, indexBelow, literal, SCALARS, scalar } from "./scalars.mjs";
import { Scope } from "./scope.mjs";

const MAX_DEPTH = 2;

export class RunnablePrograms {
  #random;
  #kinds = [];
  #helpers = [];

  constructor(seed) {
    this.#random = new Random(seed);
  }

  /**
   * `{ text, args, parameters, results }`, whose function is `@main`. Its parameters are scalar types, and each result is
   * `{ type }` with a matrix's sizes if it is one. `kinds` may have "tensor" and "memref".
   */
  next(kinds = this.#random.pick([[], ["tensor"], ["memref"], ["tensor", "memref"]])) {
    const random = this.#random;
    this.#kinds = kinds;
    this.#helpers = [];
    const body = new Scope(random);
    const signature = SCALARS.map((type) => `${body.offer(type)}: ${type}`);
    this.#fill(body, random.between(4, 10));
    const matrices = kinds
      .flatMap((kind) => random.times(12, () => anyMatrix(random, kind)))
      .filter(({ type }) => body.find(type));
    const results = [...SCALARS.map((type) => ({ type })), ...matrices.slice(-4)];
    const types = results.map(({ type }) => type).join(", ");
    body.lines.push(`return ${results.map(({ type }) => body.find(type)).join(", ")} : ${types}`);
    const main = `func.func @main(${signature.join(", ")}) -> (${types}) ${body}`;
    const args = SCALARS.map((type) => `${literal(random, type)} : ${type}`);
    return { text: `${[...this.#helpers, main].join("\n")}\n`, args, parameters: SCALARS, results };
  }

  #fill(scope, count) {
    for (let made = 0; made < count; made++) {
      const roll = this.#random.below(100);
      if (roll < 25 && scope.depth < MAX_DEPTH) this.#controlOp(scope);
      else if (roll < 65 && this.#kinds.length > 0) matrixOp(scope, this.#kinds);
      else compute(scope);
    }
  }

  #controlOp(scope) {
    const random = this.#random;
    const tensor = this.#kinds.includes("tensor") && random.percent(40) && anyMatrix(random, "tensor");
    const type = tensor ? tensor.type : random.pick(SCALARS);
    const choose = (where) => (tensor ? matrixValue(where, tensor) : scalar(where, type));
    const region = (body, terminator = "scf.yield") => {
      this.#fill(body, random.between(1, 3));
      body.lines.push(`${terminator} ${tensor ? choose(body) : compute(body, type)} : ${type}`);
      return body;
    };
    const body = scope.inner();
    const carrying = () => `iter_args(${body.offer(type)} = ${choose(scope)}) -> (${type})`;
    const op = random.oneOf(
      () => `scf.if ${condition(scope)} -> (${type}) ${region(body)} else ${region(scope.inner())}`,
      () => {
        const [lower, upper, step] = [
          indexBelow(scope, 2),
          indexBelow(scope, 7),
          constant(scope, "index", random.between(1, 2)),
        ];
        return `scf.for ${body.offer("index")} = ${lower} to ${upper} step ${step} ${carrying()} ${region(body)}`;
      },
      () =>
        tensor
          ? this.#call(scope, type, choose)
          : `affine.for ${body.offer("index")} = 0 to ${random.below(6)} ${carrying()} ${region(body, "affine.yield")}`,
      () => (tensor ? this.#call(scope, type, choose) : this.#countDown(scope, type)),
      () => this.#call(scope, type, choose),
    );
    scope.define(type, op);
  }

  #countDown(scope, type) {
    const types = `${type}, index`;
    const [test, body] = [scope.inner(), scope.inner()];
    const [value, left] = [test.fresh(), test.fresh()];
    const goesOn = test.hidden(`arith.cmpi sgt, ${left}, ${constant(test, "index", 0)} : index`);
    test.lines.push(`scf.condition(${goesOn}) ${value}, ${left} : ${types}`);
    const [carried, count] = [body.offer(type), body.offer("index")];
    body.lines.push(`^bb0(${carried}: ${type}, ${count}: index):`);
    this.#fill(body, 2);
    const less = body.hidden(`arith.subi ${count}, ${constant(body, "index", 1)} : index`);
    body.lines.push(`scf.yield ${compute(body, type)}, ${less} : ${types}`);
    const loop = scope.fresh();
    const start = `${value} = ${scalar(scope, type)}, ${left} = ${indexBelow(scope, 5)}`;
    scope.lines.push(`${loop}:2 = scf.while (${start}) : (${types}) -> (${types}) ${test} do ${body}`);
    return `arith.select ${condition(scope)}, ${loop}#0, ${scalar(scope, type)} : ${type}`;
  }

  #call(scope, type, choose) {
    const body = new Scope(this.#random);
    body.depth = scope.depth + 1;
    const signature = `${body.offer(type)}: ${type}, ${body.offer("i32")}: i32`;
    this.#fill(body, this.#random.between(1, 4));
    body.lines.push(`return ${choose(body)} : ${type}`);
    const name = `@helper${this.#helpers.length}`;
    this.#helpers.push(`func.func private ${name}(${signature}) -> ${type} ${body}`);
    return `func.call ${name}(${choose(scope)}, ${scalar(scope, "i32")}) : (${type}, i32) -> ${type}`;
  }
}
