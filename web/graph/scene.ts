// Joins the engine's view of the graph with its layout.
import type { GraphBox, GraphChip, GraphMark, GraphView } from "../../wasm/src/module";
import type { Drawing, Rect, Structure } from "./layout/structure";
import { fonts, widthOf } from "./text";
import type { Spot } from "./use-camera";

// No size depends on an attribute's value, so editing one never moves a box.
const fullWidth = 232;
const opWidth = 168;
const valueWidth = 128;
/** Beside a title: the insets, and room for a short device. */
const titleMargin = 72;
/** A graph of so few ops has boxes as narrow as their titles allow, so that all of it fits the pane. */
const maxCompactOps = 60;
export const headHeight = 42;
export const chipHeight = 19;
export const headerHeight = 28;
export const footerHeight = 18;
const closedGroupHeight = 48;
/** A section has no name, so it takes more words to tell what it is. */
const section = { width: 288, height: 64 };
const chipPadding = 3;

export const isFrame = (box: GraphBox): boolean => box.kind === "group" && box.isOpen;

/** A run of ops that only the outline has made a group of. */
export const isSection = ({ kind, mark }: GraphBox): boolean => kind === "group" && !mark.op && mark.detail !== "";

export const hasFooter = ({ layout, communication }: GraphMark): boolean => layout !== "" || communication !== "";

function heightOf(box: GraphBox): number {
  if (box.kind === "group") return box.isOpen ? headerHeight : isSection(box) ? section.height : closedGroupHeight;
  const rows = box.chips.length + (box.moreChips > 0 ? 1 : 0);
  return headHeight + (rows > 0 ? rows * chipHeight + chipPadding : 0);
}

function compactWidthOf({ kind, mark, chips }: GraphBox): number {
  if (kind === "group" || chips.length > 0) return fullWidth;
  const wanted = Math.ceil((widthOf(mark.title, fonts.title) + titleMargin) / 16) * 16;
  return Math.min(fullWidth, Math.max(mark.op ? opWidth : valueWidth, wanted));
}

export function structureOf({ boxes, edges }: GraphView): Structure {
  const isCompact = boxes.reduce((ops, { parent, mark }) => ops + (parent < 0 ? mark.ops : 0), 0) <= maxCompactOps;
  return {
    boxes: boxes.map((box) => ({
      parent: box.parent,
      width: isSection(box) ? section.width : isCompact ? compactWidthOf(box) : fullWidth,
      height: heightOf(box) + (hasFooter(box.mark) && !isFrame(box) ? footerHeight : 0),
    })),
    edges: edges.map(({ from, to }) => ({ from, to })),
  };
}

/** What can be pointed at: a box, the header of an open group, or a chip. */
export interface Target extends Spot {
  readonly mark: GraphMark;
  readonly box: GraphBox;
  /** Of `box`. */
  readonly index: number;
  readonly chip?: GraphChip;
}

export interface Scene {
  readonly view: GraphView;
  readonly drawing: Drawing;
  /** Each box is followed by its chips. */
  readonly targets: readonly Target[];
  /** Of the text that it shows. */
  readonly revision: number;
  readonly generation: number;
}

export function targetsOf(view: GraphView, drawing: Drawing): Target[] {
  return view.boxes.flatMap((box, index) => {
    const whole = drawing.boxes[index] as Rect;
    const rect = isFrame(box) ? { ...whole, height: headerHeight } : whole;
    const chips = box.chips.map((chip, row) => ({
      id: `${box.mark.key}/${chip.mark.key}`,
      mark: chip.mark,
      rect: { ...whole, y: whole.y + headHeight + row * chipHeight, height: chipHeight },
      box,
      index,
      chip,
    }));
    return [{ id: `${box.mark.key}`, mark: box.mark, rect, box, index }, ...chips];
  });
}

/** The innermost thing that shows of a path of keys. */
export function targetOnPath({ targets }: Scene, keys: readonly number[]): Target | undefined {
  const byId = new Map(targets.map((target) => [target.id, target]));
  const ids = [...keys.map(String), keys.slice(-2).join("/")];
  return ids.map((id) => byId.get(id)).findLast((target) => target !== undefined);
}
