import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  label: string;
  direction: "row" | "column";
  /** The first side's share of the room, in per cent. */
  share: Signal<number>;
  /** Gives all the room to one side. The other stays mounted, so it keeps its state. */
  only?: "first" | "second" | undefined;
  /** In pixels. The second side gets that much even if its share is less, as far as the first can spare it. */
  secondWants?: number;
  onResize?: () => void;
  children: [ComponentChildren, ComponentChildren];
}

const least = 12;
const most = 88;
/** A toolbar and some ten lines. */
const firstKeeps = "19rem";
const keySteps: Record<string, number> = {
  ArrowLeft: -3,
  ArrowUp: -3,
  ArrowRight: 3,
  ArrowDown: 3,
  Home: -100,
  End: 100,
};

export function Split({ label, direction, share, only, secondWants = 0, onResize, children: [first, second] }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const row = direction === "row";
  const resize = (value: number) => {
    onResize?.();
    share.value = Math.min(most, Math.max(least, value));
  };

  function drag(event: PointerEvent) {
    const box = container.current?.getBoundingClientRect();
    if (!box || !(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    resize(100 * (row ? (event.clientX - box.left) / box.width : (event.clientY - box.top) / box.height));
  }

  function step(event: KeyboardEvent) {
    const by = keySteps[event.key];
    if (!by) return;
    event.preventDefault();
    resize(share.value + by);
  }

  const secondTrack = `minmax(clamp(0px, 100% - ${firstKeeps}, ${secondWants}px), ${100 - share.value}fr)`;
  const tracks = only ? "minmax(0, 1fr)" : `minmax(0, ${share.value}fr) 7px ${secondTrack}`;
  const across = "minmax(0, 1fr)";
  return (
    <div
      ref={container}
      class={`split ${direction}`}
      style={{ gridTemplate: row ? `${across} / ${tracks}` : `${tracks} / ${across}` }}
    >
      <div class="split-side" hidden={only === "second"}>
        {first}
      </div>
      {/* biome-ignore lint/a11y/useSemanticElements: an <hr> cannot be a control */}
      <div
        class="split-handle"
        hidden={only !== undefined}
        role="separator"
        tabIndex={0}
        aria-label={label}
        aria-orientation={row ? "vertical" : "horizontal"}
        aria-valuemin={least}
        aria-valuemax={most}
        aria-valuenow={Math.round(share.value)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={drag}
        onKeyDown={step}
      />
      <div class="split-side" hidden={only === "first"}>
        {second}
      </div>
    </div>
  );
}
