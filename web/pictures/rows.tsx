// Tensors as rows of dimensions, with a line wherever two neighbouring rows share a strand.
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import type { DimensionBox, DimensionRow, Strand } from "../../wasm/src/module";
import { count } from "../design/format";

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 });

interface Props {
  rows: readonly DimensionRow[];
  strands: readonly Strand[];
  leftOut: number;
}

export function Rows({ rows, strands, leftOut }: Props) {
  const [lit, setLit] = useState<readonly number[]>([]);
  const columns = Math.max(2, ...rows.map(({ boxes }) => boxes.length));
  // How many digits fit in a box, in small type.
  const room = Math.max(4, Math.floor(26 / columns));
  const letters = (indices: readonly number[]) => indices.map((index) => strands[index]?.letter).join("");

  function boxOf(box: DimensionBox) {
    const { dimension, text, isClash } = box;
    const isLong = text.length > room && dimension !== undefined;
    return (
      <span
        class="dimension-box"
        data-role={strands[box.strands.at(-1) ?? -1]?.role}
        data-sink={dimension === undefined}
        data-stretched={box.isStretched}
        data-clash={isClash}
        data-lit={box.strands.some((strand) => lit.includes(strand))}
        title={dimension === undefined ? undefined : `Dimension ${dimension}, of size ${text}`}
        onPointerEnter={() => setLit(box.strands)}
        onPointerLeave={() => setLit([])}
      >
        <span class="box-head">
          <span>{dimension}</span> <i>{letters(box.strands)}</i>
        </span>
        <b data-small={text.length > room - 2}>{isLong ? `~${compact.format(Number(text))}` : text}</b>
      </span>
    );
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it may scroll */}
      <div class="picture-scroll" role="img" aria-label={rows.map(spellRow).join(" ")} tabIndex={0}>
        <div class="dimension-rows" style={{ "--columns": columns }}>
          {rows.map((row, index) => (
            <Fragment key={index}>
              {index > 0 && <Lines above={rows[index - 1]} below={row} {...{ strands, columns, lit }} />}
              {(index === 0 || index < rows.length - 1) && <Name row={row} isBeside={index > 0} />}
              <div class="row-boxes" data-clash={row.isClash}>
                {row.note && <span class="row-note muted">{row.note}</span>}
                {row.boxes.map(boxOf)}
              </div>
              {index > 0 && index === rows.length - 1 && <Name row={row} isBeside={false} />}
            </Fragment>
          ))}
        </div>
      </div>
      {leftOut > 0 && <p class="muted">and {count(leftOut, "more tensor")}</p>}
      <Legend strands={strands} />
    </>
  );
}

/** The first and the last row have theirs on the side that no line crosses, where there is room for a long one. */
function Name({ row: { name, isResult, isClash }, isBeside }: { row: DimensionRow; isBeside: boolean }) {
  return (
    <span class="row-name truncate" data-beside={isBeside} data-clash={isClash} title={name}>
      {isResult && <span class="muted">result </span>}
      <span class="code truncate">{name}</span>
    </span>
  );
}

const spellRow = ({ name, note, boxes }: DimensionRow) =>
  `${name}: ${note || boxes.flatMap(({ dimension, text }) => (dimension === undefined ? [] : text)).join(" by ")}.`;

interface LinesProps {
  above: DimensionRow | undefined;
  below: DimensionRow;
  strands: readonly Strand[];
  columns: number;
  lit: readonly number[];
}

function Lines({ above, below, strands, columns, lit }: LinesProps) {
  // Strands that share a box leave it side by side. A scalar's note takes the first column.
  const ends = ({ boxes, note }: DimensionRow) =>
    boxes.flatMap((box, column) =>
      box.strands.map((strand, place) => {
        const within = box.dimension === undefined ? 0.5 : (place + 1) / (box.strands.length + 1);
        return { box, strand, x: column + (note ? 1 : 0) + within };
      }),
    );
  const lower = ends(below);
  const lines = (above ? ends(above) : []).flatMap((from) =>
    lower.filter((to) => to.strand === from.strand).map((to) => ({ from, to })),
  );
  return (
    <svg class="row-lines" viewBox={`0 0 ${columns} 1`} preserveAspectRatio="none" aria-hidden="true">
      {lines.map(({ from, to }, index) => (
        <path
          key={index}
          class="strand"
          d={`M${from.x} 0C${from.x} .6 ${to.x} .4 ${to.x} 1`}
          data-role={from.box.isStretched || to.box.isStretched ? "new" : strands[from.strand]?.role}
          data-clash={from.box.isClash && to.box.isClash}
          data-lit={lit.includes(from.strand)}
        />
      ))}
    </svg>
  );
}

function Legend({ strands }: { strands: readonly Strand[] }) {
  const roles = strands.filter((strand, index) => strands.findIndex(({ role }) => role === strand.role) === index);
  if (roles.every(({ role }) => role === "kept")) return null;
  return (
    <ul class="picture-key">
      {roles.map(({ role, meaning }) => (
        <li key={role}>
          <svg viewBox="0 0 20 8" aria-hidden="true">
            <path class="strand" data-role={role} d="M0 4H20" />
          </svg>
          <i>{strands.flatMap((strand) => (strand.role === role ? strand.letter : [])).join(" ")}</i> {meaning}
        </li>
      ))}
    </ul>
  );
}
