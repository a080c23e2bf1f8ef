import { uniformInt } from "pure-rand/distribution/uniformInt";
import { mersenne } from "pure-rand/generator/mersenne";

/** Seeded choices. */
export class Random {
  #source;

  constructor(seed) {
    this.#source = mersenne(seed);
  }

  between(low, high) {
    return uniformInt(this.#source, low, high);
  }

  /** From 0 up to, but without, `bound`. */
  below(bound) {
    return this.between(0, bound - 1);
  }

  percent(chance) {
    return this.below(100) < chance;
  }

  pick(choices) {
    return choices[this.below(choices.length)];
  }

  /** Calls one of the functions. */
  oneOf(...makers) {
    return this.pick(makers)();
  }

  /** A BigInt of `count` random bits. */
  bits(count) {
    let value = 0n;
    for (let done = 0; done < count; done += 16) value = (value << 16n) | BigInt(this.below(65536));
    return BigInt.asUintN(count, value);
  }

  times(count, make) {
    return Array.from({ length: count }, (_, index) => make(index));
  }

  /** From `low` to `high` items with commas between them. */
  list(low, high, make) {
    return this.times(this.between(low, high), make).join(", ");
  }
}
