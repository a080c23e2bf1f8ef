import type { GraphEdge, GraphMark, GraphShade, GraphView } from "../../wasm/src/module";
import { count } from "../design/format";
import { changeTally, isShadedByChange } from "../steps/change-marks";
import type { Target } from "./scene";

/** Without an op's dialect. */
export const shortTitle = ({ title, op }: GraphMark): string => (title === op ? op.slice(op.indexOf(".") + 1) : title);

/** The shades in a chip that its box does not have. */
export function foreignShades({ mark, box }: Target): number[] {
  const all = new Set([mark.shade, ...mark.shares.map(({ shade }) => shade)]);
  return [...all].filter((shade) => shade >= 0 && shade !== box.mark.shade);
}

/** A box's shade, or a chip's first foreign one, and how many others there are. */
export function shadeLabel(target: Target, shades: readonly GraphShade[]): string {
  const { mark, box, chip } = target;
  if (isShadedByChange(shades) && (chip || box.kind === "group")) return changeTally(mark, shades);
  const inGroup = box.kind === "group" ? mark.shares.map(({ shade }) => shade) : [];
  const all = !chip ? [...new Set([mark.shade, ...inGroup])] : foreignShades(target);
  const [first = "", ...others] = all.flatMap((shade) => shades[shade]?.label ?? []);
  return others.length > 0 ? `${first} +${others.length}` : first;
}

/** All that is known of a box or chip, a line each: its tooltip, and what a screen reader says. */
export function describe({ mark, box, chip }: Target, shades: readonly GraphShade[]): string {
  const isBox = !chip;
  const isSum = isBox ? box.kind === "group" : mark.ops > 1;
  const where = isSum
    ? mark.shares.flatMap(({ shade, ops }) => (shades[shade] ? `${count(ops, "op")}: ${shades[shade].name}` : []))
    : [shades[mark.shade]?.name];
  return [
    isBox ? mark.title : mark.op || mark.title,
    mark.description.includes(mark.detail) || mark.detail,
    mark.description,
    mark.inferredShape && `Inferred shape: ${mark.inferredShape}`,
    chip?.isControl && "Control input",
    isSum && count(mark.ops, "op"),
    isBox && box.outcome,
    ...where.slice(0, 12),
    mark.crossings > 0 && `${count(mark.crossings, "edge")} across devices`,
    mark.errors > 0 && count(mark.errors, "error"),
    mark.warnings > 0 && count(mark.warnings, "warning"),
    isBox && box.kind === "unknownOp" && "Not verified: this op has no definition",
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
