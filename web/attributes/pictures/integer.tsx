import type { IntegerPicture } from "../../../wasm/src/module";
import { BitField } from "./bits";

/** The limits of a wider type read better as powers of two. */
const widestInDigits = 32;

export function IntegerBits({
  picture: { width, bits, value, unsignedValue, hasSignBit },
}: {
  picture: IntegerPicture;
}) {
  const isWhole = bits.length === width;
  const showsSign = hasSignBit && isWhole;
  const power = hasSignBit ? width - 1 : width;
  const limit = (sign: string, less: number) =>
    width <= widestInDigits ? (
      `${sign}${2 ** power - less}`
    ) : (
      <>
        {sign}2<sup>{power}</sup>
        {less > 0 && " − 1"}
      </>
    );
  const least = hasSignBit ? -(1n << BigInt(power)) : 0n;
  const span = (1n << BigInt(width)) - 1n || 1n;
  const position = Number(((BigInt(value) - least) * 1000n) / span) / 10;
  return (
    <figure class="bit-picture">
      <figcaption class="section-title">{isWhole ? "Bits" : `The lowest ${bits.length} of ${width} bits`}</figcaption>
      <div class="bit-fields">
        <BitField name="sign" tone="sign" bits={showsSign ? bits.slice(0, 1) : ""} />
        <BitField
          name="value"
          tone="digits"
          bits={bits.slice(showsSign ? 1 : 0)}
          meaning={bits[0] === "1" && showsSign ? "in two’s complement" : ""}
        />
      </div>
      <div class="range-line">
        <div class="range-track">
          <span class="range-mark" style={{ left: `${position}%` }} />
        </div>
        <p>
          <span>{hasSignBit ? limit("−", 0) : 0}</span>
          <strong class="truncate">{value}</strong>
          <span>{limit("", 1)}</span>
        </p>
      </div>
      {unsignedValue && <p class="muted">An op that reads these bits as unsigned sees {unsignedValue}.</p>}
    </figure>
  );
}
