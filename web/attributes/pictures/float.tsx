import type { FloatPicture } from "../../../wasm/src/module";
import { BitField } from "./bits";
import { format, fromBinary, fromDecimal, subtract } from "./exact";

export function FloatBits({ picture }: { picture: FloatPicture }) {
  const { valueClass, signBits, exponentBits, mantissaBits, bias, exponent, fractionBits, literal } = picture;
  const isNumber = valueClass !== "nan" && valueClass !== "infinite";
  const significand = BigInt(picture.significand);
  const stored = fromBinary(significand, exponent);
  const written = literal === undefined ? undefined : fromDecimal(literal);
  const error = written && subtract(stored, written);
  const factor = format(fromBinary(significand < 0n ? -significand : significand, -fractionBits), 9);
  const power = exponent + fractionBits;
  const sign = signBits === "1" ? "−" : "+";
  const exponentMeaning = valueClass === "normal" ? `${power + bias} − ${bias} = ${power}` : valueClass;

  return (
    <figure class="bit-picture">
      <figcaption class="section-title">Bits</figcaption>
      <div class="bit-fields">
        <BitField name="sign" tone="sign" bits={signBits} />
        <BitField name="exponent" tone="scale" bits={exponentBits} meaning={isNumber ? exponentMeaning : "reserved"} />
        <BitField name="mantissa" tone="digits" bits={mantissaBits} meaning={isNumber ? factor : ""} />
      </div>
      <dl class="fact-list">
        {isNumber && (
          <>
            <dt>reads as</dt>
            <dd class="code">
              {sign}
              {factor} × 2<sup>{power}</sup>
            </dd>
          </>
        )}
        {literal && (
          <>
            <dt>written</dt>
            <dd class="code">{literal}</dd>
          </>
        )}
        <dt>stored</dt>
        <dd class="code">
          {isNumber ? format(stored, 60) : valueClass === "nan" ? "NaN, not a number" : `${sign}infinity`}
        </dd>
        {isNumber && error && (
          <>
            <dt>rounding error</dt>
            <dd class="code">{error.digits === 0n ? "none" : format(error, 6)}</dd>
          </>
        )}
        {isNumber && (
          <>
            <dt>last bit is worth</dt>
            <dd class="code">{format(fromBinary(1n, exponent), 6)}</dd>
          </>
        )}
      </dl>
    </figure>
  );
}
