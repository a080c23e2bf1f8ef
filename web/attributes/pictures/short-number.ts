import type { GridCell } from "../../../wasm/src/module";

const leastDigits = 4;
/** Any two doubles differ within this many. */
const mostDigits = 17;

function spell(value: number): string {
  const size = Math.abs(value);
  if (Object.is(value, -0)) return "-0";
  return size !== 0 && (size < 1e-4 || size >= 1e10) ? value.toExponential() : String(value);
}

/** A real number to so many significant digits, marked if that changes it. It stays whole where that is about as short. */
export function shortNumber(value: number, digits: number): string {
  const [whole, rounded] = [spell(value), `≈${spell(Number(value.toPrecision(digits)))}`];
  return whole.length <= rounded.length + 1 ? whole : rounded;
}

/** The decimal that a float's text gives, so that an f32's 0.1 is 0.1. Nothing if a double cannot hold it. */
function decimalOf({ text, value }: GridCell): number | undefined {
  if (value === undefined || text.startsWith("0x")) return text.length > "0x".length + 16 ? undefined : value;
  const digits = text.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
  return digits.length > mostDigits || (value === 0 && digits) ? undefined : Number(text);
}

export function exactFloat(cell: GridCell): string {
  const decimal = decimalOf(cell);
  return decimal === undefined ? cell.text : spell(decimal);
}

/** Writes floats with the fewest digits at which those of `cells` that differ look different. */
export function shortFloats(cells: readonly GridCell[]): (cell: GridCell) => string {
  const decimals = [...new Set(cells.flatMap((cell) => decimalOf(cell) ?? []))];
  const tellsApart = (digits: number) => new Set(decimals.map((it) => it.toPrecision(digits))).size === decimals.length;
  let digits = leastDigits;
  while (digits < mostDigits && !tellsApart(digits)) digits++;
  return (cell) => {
    const decimal = decimalOf(cell);
    return decimal === undefined ? cell.text : shortNumber(decimal, digits);
  };
}
