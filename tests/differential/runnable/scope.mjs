/** The values that an op may use at one place of a generated function, and the lines written there so far. */
export class Scope {
  lines = [];
  #values;
  #names;

  constructor(random, outer) {
    this.random = random;
    this.depth = outer ? outer.depth + 1 : 0;
    this.#values = outer ? [...outer.#values] : [];
    this.#names = outer?.#names ?? { count: 0 };
  }

  inner() {
    return new Scope(this.random, this);
  }

  fresh() {
    return `%v${this.#names.count++}`;
  }

  /** Makes a value that something else defines one to choose from. */
  offer(type, name = this.fresh()) {
    this.#values.push({ name, type });
    return name;
  }

  /** Writes an op with one result, which later ops do not choose. */
  hidden(op) {
    const name = this.fresh();
    this.lines.push(`${name} = ${op}`);
    return name;
  }

  define(type, op) {
    return this.offer(type, this.hidden(op));
  }

  /** Mostly a late value of that type, so that chains grow long. Undefined if there is none. */
  find(type) {
    const fitting = this.#values.filter((value) => value.type === type);
    return fitting.length === 0
      ? undefined
      : this.random.pick(this.random.percent(60) ? fitting.slice(-2) : fitting).name;
  }

  /** As a region. */
  toString() {
    return `{\n${this.lines.join("\n").replace(/^/gm, "  ")}\n}`;
  }
}
