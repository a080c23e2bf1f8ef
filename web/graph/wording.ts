import type { GraphEdge, GraphMark, GraphShade, GraphView } from "../../wasm/src/module";
import { count } from "../design/format";
import type { Target } from "./scene";

/** Without an op's dialect. */
export const shortTitle = ({ title, op }: GraphMark): string => (title === op ? op.slice(op.indexOf(".") + 1) : title);

/** A group's or chip's shade, and how many others it has. */
export function shadeLabel({ mark, box, depth }: Target, shades: readonly GraphShade[]): string {
  const isSum = depth !== undefined || box.kind === "group";
  const others = isSum ? mark.shares.filter(({ shade }) => shade >= 0 && shade !== mark.shade).length : 0;
  const own = shades[mark.shade]?.label;
  return [own, others > 0 && `+${others}`].filter(Boolean).join(" ");
}

/** All that is known of a box or chip, a line each: its tooltip, and what a screen reader says. */
export function describe({ mark, box, depth }: Target, shades: readonly GraphShade[]): string {
  const isBox = depth === undefined;
  const isSum = isBox ? box.kind === "group" : mark.ops > 1;
  const where = isSum
    ? mark.shares.flatMap(({ shade, ops }) => (shades[shade] ? `${count(ops, "op")}: ${shades[shade].name}` : []))
    : [shades[mark.shade]?.name];
  return [
    isBox ? mark.title : mark.op || mark.title,
    mark.description.includes(mark.detail) || mark.detail,
    mark.description,
    isSum && count(mark.ops, "op"),
    ...where.slice(0, 12),
    mark.crossings > 0 && `${count(mark.crossings, "edge")} across devices`,
    mark.errors > 0 && count(mark.errors, "error"),
    mark.warnings > 0 && count(mark.warnings, "warning"),
    isBox && box.kind === "unknown-op" && "Not verified: this op has no definition",
  ]
    .filter((line) => typeof line === "string" && line !== "")
    .join("\n");
}

export function describeEdge({ from, to, kind, uses, crossings }: GraphEdge, { boxes }: GraphView): string {
  const [source, target] = [boxes[from]?.mark, boxes[to]?.mark];
  const devices = source?.device && target?.device ? `: ${source.device} → ${target.device}` : "";
  const crossing = crossings > 0 ? `\n${crossings < uses ? `${crossings} across` : "Across"} devices${devices}` : "";
  return `${source?.title} → ${target?.title}\n${count(uses, `${kind} edge`)}${crossing}`;
}
