import type { AttributePictures } from "../../../wasm/src/module";
import { FloatBits } from "./float";
import { GridPicture, type Move, SparseEntries } from "./grid";
import { IntegerBits } from "./integer";
import { NumberLine } from "./number-line";
import { Shape } from "./shape";

/** Draws whichever pictures the engine gave. */
export function Pictures({ pictures, onMove }: { pictures: AttributePictures; onMove: Move }) {
  const { integer, floating, elements, sparse, samples, shape, numberLines } = pictures;
  return (
    <>
      {integer && <IntegerBits picture={integer} />}
      {floating && <FloatBits picture={floating} />}
      {(sparse || elements) && (
        <div class="side-by-side">
          {sparse && <SparseEntries listing={sparse} />}
          {elements && (
            <GridPicture title={sparse ? "The tensor it stands for" : "Elements"} grid={elements} onMove={onMove} />
          )}
        </div>
      )}
      {samples && <GridPicture title="On sample points" grid={samples} onMove={onMove} />}
      {shape && <Shape sizes={shape} />}
      {numberLines.map((line, at) => (
        <NumberLine key={at} line={line} />
      ))}
    </>
  );
}
