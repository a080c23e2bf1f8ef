// The boxes, headers and chips. Each is drawn from the top left corner of its target.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { GraphMark, GraphShade } from "../../wasm/src/module";
import { deviceColor } from "../design/device-colors";
import { count } from "../design/format";
import { isShadedByChange } from "../steps/change-marks";
import type { Size } from "./layout/structure";
import { chipHeight, footerHeight, hasFooter, headHeight, isFrame, isSection, type Target } from "./scene";
import { fit, fitPath, fonts, widthOf } from "./text";
import { describe, foreignShades, shadeLabel, shortTitle } from "./wording";

const inset = 14;
const rightInset = 9;
const gap = 8;
const toggleWidth = 24;

interface Props {
  target: Target;
  shades: readonly GraphShade[];
}

export const colorOf = (shades: readonly GraphShade[], shade: number): string => deviceColor(shades[shade]?.color);

export function Mark(props: Props & { isSelected: boolean; isTabStop: boolean; isDimmed: boolean }) {
  const { target, shades, isSelected, isTabStop, isDimmed } = props;
  const { mark, rect, box, chip } = target;
  const kind = chip ? "chip" : isFrame(box) ? "header" : box.kind;
  const Body = kind === "chip" ? Chip : kind === "header" ? Header : kind === "group" ? ClosedGroup : Box;

  // Measuring text is the cost of a mark, and a change of selection needs none.
  const body = useMemo(() => <Body target={target} shades={shades} />, [target, shades]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      class={`graph-mark graph-${kind}`}
      transform={`translate(${rect.x} ${rect.y})`}
      style={{ "--shade": colorOf(shades, mark.shade) }}
      role="button"
      tabindex={isTabStop ? 0 : -1}
      aria-current={isSelected || undefined}
      aria-expanded={kind !== "chip" && box.canOpen ? box.isOpen : undefined}
      data-target={target.id}
      data-op={kind === "op" || kind === "unknownOp" ? mark.op : undefined}
      data-group={box.kind === "group" ? mark.title : undefined}
      data-chip={kind === "chip" ? mark.op || mark.title : undefined}
      data-device={mark.device || undefined}
      data-problem={mark.errors > 0 ? "error" : mark.warnings > 0 ? "warning" : undefined}
      data-shaded={mark.shade >= 0 || undefined}
      data-dimmed={isDimmed || undefined}
    >
      <title>{describe(target, shades)}</title>
      {body}
    </g>
  );
}

function Text(props: { x: number; y: number; font: string; class?: string; children: ComponentChildren }) {
  return (
    <text x={props.x} y={props.y} class={props.class} style={{ font: props.font }}>
      {props.children}
    </text>
  );
}

/** A row with one text at each end. The right one may take the larger part of it. */
function Row({ from, to, y, left, right }: { from: number; to: number; y: number; left: string; right: string }) {
  const label = fit(right, fonts.label, (to - from) * (left ? 0.68 : 1));
  const room = to - from - (label ? widthOf(label, fonts.label) + gap : 0);
  return (
    <>
      {left && (
        <Text x={from} y={y} font={fonts.detail} class="muted">
          {fit(left, fonts.detail, room)}
        </Text>
      )}
      {label && (
        <Text x={to} y={y} font={fonts.label} class="end">
          {label}
        </Text>
      )}
    </>
  );
}

/** An op's dialect is set lighter, and is the first thing to go. */
function Title({ mark, x, y, width }: { mark: GraphMark; x: number; y: number; width: number }) {
  const name = shortTitle(mark);
  const dialect = mark.title.slice(0, mark.title.length - name.length);
  const hasRoom = widthOf(dialect, fonts.detail) + widthOf(name, fonts.title) <= width;
  return (
    <Text x={x} y={y} font={fonts.title}>
      {hasRoom && dialect && (
        <tspan class="muted" style={{ font: fonts.detail }}>
          {dialect}
        </tspan>
      )}
      {fit(name, fonts.title, width)}
    </Text>
  );
}

function problemLabel({ errors, warnings }: GraphMark): string {
  return errors > 0 ? `✕ ${errors}` : warnings > 0 ? `! ${warnings}` : "";
}

const problemWidth = (mark: GraphMark) => (problemLabel(mark) ? widthOf(problemLabel(mark), fonts.label) + 12 : 0);

function Problems({ mark, right, y }: { mark: GraphMark; right: number; y: number }) {
  const width = problemWidth(mark);
  return width === 0 ? null : (
    <g class="graph-problems" transform={`translate(${right - width} ${y})`}>
      <rect y={-12} width={width} height={16} rx={8} />
      <Text x={6} y={0} font={fonts.label}>
        {problemLabel(mark)}
      </Text>
    </g>
  );
}

function Toggle({ x, isOpen }: { x: number; isOpen: boolean }) {
  return (
    <g class="graph-toggle" data-toggle transform={`translate(${x} 2)`}>
      <rect width={toggleWidth} height={24} rx={5} />
      <path d={isOpen ? "M8 12h8" : "M8 12h8M12 8v8"} />
    </g>
  );
}

/** The two rows of a box or a closed group. The shade's label stands beside the title if there is room. */
function Head({ target, shades, detail }: Props & { detail: string }) {
  const { mark, rect, box } = target;
  const edge = rect.width - rightInset;
  const right = box.canOpen ? rect.width - toggleWidth - 2 : edge;
  const label = shadeLabel(target, shades) === mark.title ? "" : shadeLabel(target, shades);
  const room = right - inset - problemWidth(mark);
  const roomBesideLabel = room - widthOf(label, fonts.label) - gap;
  const isBeside =
    box.kind !== "group" && !problemLabel(mark) && widthOf(shortTitle(mark), fonts.title) <= roomBesideLabel;
  const shape = fit(mark.inferredShape, fonts.inferred, (edge - inset) * (isBeside || !label ? 0.68 : 0.45));
  return (
    <>
      <Title mark={mark} x={inset} y={18} width={isBeside ? roomBesideLabel : room} />
      {isBeside && <Row from={inset} to={right} y={18} left="" right={label} />}
      <Problems mark={mark} right={right} y={18} />
      {box.canOpen && <Toggle x={right} isOpen={box.isOpen} />}
      <Row
        from={inset}
        to={shape ? edge - widthOf(shape, fonts.inferred) - gap : edge}
        y={34}
        left={detail}
        right={isBeside ? "" : label}
      />
      {shape && (
        <Text x={edge} y={34} font={fonts.inferred} class="muted end">
          {shape}
        </Text>
      )}
    </>
  );
}

function Box({ target, shades }: Props) {
  const { mark, rect, box } = target;
  const isValue = box.kind === "argument" || box.kind === "undefined";
  return (
    <>
      <rect class="graph-face" width={rect.width} height={rect.height} rx={isValue ? 16 : 6} />
      {!isValue && <path class="graph-stripe" d={`M6 0a6 6 0 0 0-6 6V${rect.height - 6}a6 6 0 0 0 6 6z`} />}
      <Head target={target} shades={shades} detail={mark.detail} />
      {box.moreChips > 0 && (
        <Text x={inset} y={headHeight + box.chips.length * chipHeight + 13} font={fonts.detail} class="muted">
          and {count(box.moreChips, "more input")}
        </Text>
      )}
    </>
  );
}

function ClosedGroup({ target, shades }: Props) {
  const { mark, rect, box } = target;
  const size = [count(mark.ops, "op"), box.outcome].filter(Boolean).join(" · ").replace("· →", "→");
  return (
    <>
      <rect class="graph-stack" x={4} y={3} width={rect.width} height={rect.height} rx={6} />
      <rect class="graph-face" width={rect.width} height={rect.height} rx={6} />
      <Head target={target} shades={shades} detail={isSection(box) ? mark.detail : size} />
      {isSection(box) && <Row from={inset} to={rect.width - rightInset} y={50} left={size} right="" />}
      {shades.length > 0 && <Shares mark={mark} shades={shades} within={rect} />}
    </>
  );
}

/** A bar with each shade's share of the ops. Even a single op gets a sliver that can be seen. */
function Shares({ mark, shades, within }: { mark: GraphMark; shades: readonly GraphShade[]; within: Size }) {
  const width = within.width - inset - rightInset;
  const place = (shade: number) => (shade === mark.shade ? -1 : shade < 0 ? shades.length : shade);
  const shares = mark.shares.toSorted((a, b) => place(a.shade) - place(b.shade)).slice(0, 32);
  const sliver = 4;
  const top = within.height - 9 - (hasFooter(mark) ? footerHeight : 0);
  let x = inset;
  return shares.map(({ shade, ops }) => {
    const length = sliver + ((width - sliver * shares.length) * ops) / mark.ops;
    x += length;
    const style = { fill: colorOf(shades, shade) };
    return <rect key={shade} x={x - length} y={top} width={length - 1} height={5} rx={1} style={style} />;
  });
}

function Header({ target, shades }: Props) {
  const { mark, rect } = target;
  const start = toggleWidth + 2;
  const room = rect.width - start - rightInset - problemWidth(mark);
  const title = fit(mark.title, fonts.label, room);
  const label = mark.device || isShadedByChange(shades) ? shadeLabel(target, shades) : "";
  const notes = [mark.detail, label !== mark.title && label].filter(Boolean).join(" · ");
  return (
    <>
      <rect class="graph-face" width={rect.width} height={rect.height} rx={8} />
      <Toggle x={2} isOpen />
      <Text x={start} y={18} font={fonts.label} class="halo">
        {title}
        <tspan dx={gap} class="muted" style={{ font: fonts.detail }}>
          {fit(notes, fonts.detail, room - widthOf(title, fonts.label) - gap)}
        </tspan>
      </Text>
      <Problems mark={mark} right={rect.width - rightInset} y={18} />
    </>
  );
}

function Chip({ target, shades }: Props) {
  const { mark, rect, box, chip } = target;
  const start = inset + Math.min(chip?.depth ?? 0, 6) * 7;
  const right = rect.width - rightInset - problemWidth(mark);
  const foreign = foreignShades(target).slice(0, 3);
  const swatches = foreign.length > 0 ? foreign : [mark.shade];
  const from = start + swatches.length * 10 + 3;
  const label = `${mark.crossings > 0 ? "⇄ " : ""}${shadeLabel(target, shades)}`;
  const room = right - from - (label ? widthOf(label, fonts.label) + gap : 0);
  const opName = mark.detail && !box.isOpen ? mark.detail : `${mark.title} ${mark.detail}`;
  const name = mark.op ? opName : fitPath(mark.title, mark.detail, fonts.detail, room);
  return (
    <>
      <rect class="graph-face" x={9} y={1} width={rect.width - 13} height={rect.height - 2} rx={4} />
      {swatches.map((shade, place) => (
        <rect
          key={shade}
          x={start + place * 10}
          y={5.5}
          width={8}
          height={8}
          rx={2}
          style={{ fill: colorOf(shades, shade) }}
        />
      ))}
      <Row from={from} to={right} y={13.5} left={chip?.isControl ? `after ${name}` : name} right={label} />
      <Problems mark={mark} right={rect.width - 4} y={13.5} />
    </>
  );
}
