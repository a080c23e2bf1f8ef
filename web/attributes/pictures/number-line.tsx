import { useState } from "preact/hooks";
import type { NumberLineRecord } from "../../../wasm/src/module";
import { shortNumber } from "./short-number";

/** Stored integers above the line, the real numbers that they stand for below it, and a slider to try one. */
export function NumberLine({ line: { label, storedMin, storedMax, scale, zeroPoint } }: { line: NumberLineRecord }) {
  const [tried, setTried] = useState<number>();
  const stored = Math.min(storedMax, Math.max(storedMin, tried ?? zeroPoint));
  // Enough digits to tell neighbours apart. The last two of a product are only the noise of its rounding.
  const digits = Math.max(6, String(storedMax - storedMin).length + 1);
  const real = (value: number) => shortNumber(Number((scale * (value - zeroPoint)).toPrecision(15)), digits);
  return (
    <figure class="range-line number-line">
      <figcaption class="section-title">Number line{label && `, ${label}`}</figcaption>
      <p>
        <span>{storedMin}</span>
        <span>
          stored <strong>{stored}</strong>
        </span>
        <span>{storedMax}</span>
      </p>
      <input
        type="range"
        aria-label={`Stored value ${label}`}
        min={storedMin}
        max={storedMax}
        value={stored}
        onInput={({ currentTarget }) => setTried(currentTarget.valueAsNumber)}
      />
      <p>
        <span>{real(storedMin)}</span>
        <span>
          real <strong>{real(stored)}</strong>
        </span>
        <span>{real(storedMax)}</span>
      </p>
      <code class="muted">
        real = {shortNumber(scale, 6)} × (stored {zeroPoint < 0 ? "+" : "−"} {Math.abs(zeroPoint)})
      </code>
    </figure>
  );
}
