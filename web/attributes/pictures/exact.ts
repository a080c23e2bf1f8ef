// Decimal arithmetic that rounds nothing: the error of a 64-bit float is too small for a JavaScript number to find.

/** digits × 10^exponent */
export interface Exact {
  readonly digits: bigint;
  readonly exponent: number;
}

/** No float format comes near it, and a power of ten that large is still quick. */
const largestExponent = 20_000;

/** significand × 2^exponent */
export function fromBinary(significand: bigint, exponent: number): Exact {
  return exponent >= 0
    ? { digits: significand << BigInt(exponent), exponent: 0 }
    : { digits: significand * 5n ** BigInt(-exponent), exponent };
}

export function fromDecimal(literal: string): Exact | undefined {
  const [, whole, fraction = "", power = "0"] = /^(-?\d+)\.(\d*)(?:e([+-]?\d+))?$/i.exec(literal) ?? [];
  if (whole === undefined || Math.abs(Number(power)) > largestExponent) return undefined;
  return { digits: BigInt(whole + fraction), exponent: Number(power) - fraction.length };
}

export function subtract(a: Exact, b: Exact): Exact {
  const exponent = Math.min(a.exponent, b.exponent);
  const scaled = (number: Exact) => number.digits * 10n ** BigInt(number.exponent - exponent);
  return { digits: scaled(a) - scaled(b), exponent };
}

/** In full if that takes at most `most` significant digits, else cut, with an ellipsis. */
export function format({ digits, exponent }: Exact, most: number): string {
  if (digits === 0n) return "0";
  const all = String(digits < 0n ? -digits : digits);
  const significant = all.replace(/0+$/, "");
  const shown = significant.slice(0, most);
  const end = shown === significant ? "" : "…";
  const sign = digits < 0n ? "-" : "";
  const beforePoint = all.length + exponent;
  const pointAt = (at: number) =>
    shown.length > at ? `${shown.slice(0, at)}.${shown.slice(at)}` : shown.padEnd(at, "0");
  if (beforePoint < -3 || beforePoint > Math.min(most, 21)) return `${sign}${pointAt(1)}${end}e${beforePoint - 1}`;
  return sign + (beforePoint > 0 ? pointAt(beforePoint) : `0.${"0".repeat(-beforePoint)}${shown}`) + end;
}
