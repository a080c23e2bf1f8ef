import { formatNumber } from "../../design/format";

const mostDimensions = 32;
/** A longer side is drawn at this length, without its cells. */
const mostCells = 10;
const cell = 14;
const slant = 0.5;

const sizeText = (size: number) => (size < 0 ? "?" : formatNumber(size));

/** Each dimension with its size, and the last three as a block. A negative size is dynamic. */
export function Shape({ sizes }: { sizes: readonly number[] }) {
  return (
    <figure class="shape-picture">
      <figcaption class="section-title">Shape</figcaption>
      <div class="side-by-side">
        <Block sizes={sizes.slice(-3)} />
        <div>
          <ol class="dimensions" aria-label="Dimensions">
            {sizes.slice(0, mostDimensions).map((size, axis) => (
              <li key={axis} class={size < 0 ? "dynamic" : undefined}>
                <strong>{sizeText(size)}</strong>
                <span class="muted">axis {axis}</span>
              </li>
            ))}
          </ol>
          <p class="muted">
            {sizes.length === 0 && "A scalar: no dimensions, one element."}
            {sizes.length > mostDimensions && `Only the first ${mostDimensions} axes are listed. `}
            {sizes.length > 3 && "The block is the last three axes. "}
            {sizes.some((size) => size < 0) && "A ? is known only at run time."}
          </p>
        </div>
      </div>
    </figure>
  );
}

function Block({ sizes }: { sizes: readonly number[] }) {
  const side = (size = 1) => {
    const cells = size < 0 ? 5 : Math.min(size, mostCells);
    const cuts = size > 0 && size <= mostCells ? Array.from({ length: size - 1 }, (_, at) => (at + 1) * cell) : [];
    return { length: cells * cell, cuts };
  };
  const [deep, tall, wide] = [sizes.at(-3), sizes.at(-2), sizes.at(-1)];
  const [x, y, z] = [side(wide), side(tall), side(deep ?? 0)];
  const depth = z.length * slant;
  const cuts = [
    ...x.cuts.map((at) => `M${at} ${y.length}V0l${depth} ${-depth}`),
    ...y.cuts.map((at) => `M0 ${at}H${x.length}l${depth} ${-depth}`),
    ...z.cuts.map((at) => `M${at * slant} ${-at * slant}h${x.length}v${y.length}`),
  ];
  const [left, width, height] = [tall === undefined ? 2 : 48, x.length + depth + 50, y.length + depth + 24];
  return (
    <svg
      class="shape-block"
      aria-hidden="true"
      width={left + width}
      height={height}
      viewBox={`${-left} ${-depth - 2} ${left + width} ${height}`}
    >
      <path class="face side" d={`M0 0l${depth} ${-depth}h${x.length}v${y.length}l${-depth} ${depth}V0Z`} />
      <path class="face" d={`M0 0H${x.length}V${y.length}H0Z`} />
      <path class="cuts" d={`${cuts.join("")}M${x.length} 0l${depth} ${-depth}`} />
      {wide !== undefined && (
        <text x={x.length / 2} y={y.length + 16} text-anchor="middle">
          {sizeText(wide)}
        </text>
      )}
      {tall !== undefined && (
        <text x={-6} y={y.length / 2 + 4} text-anchor="end">
          {sizeText(tall)}
        </text>
      )}
      {deep !== undefined && (
        <text x={x.length + depth / 2 + 8} y={y.length - depth / 2 + 10}>
          {sizeText(deep)}
        </text>
      )}
    </svg>
  );
}
