// A stripe beside each line of the editor, in the colour of its op's device.
import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, GutterMarker, gutter, ViewPlugin } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import type { DeviceStripe } from "../../wasm/src/module";
import { deviceColor } from "../design/device-colors";
import { analysis, isAnalysed } from "../engine/analysis";
import { query } from "../engine/client";
import { deviceMode } from "../state/store";

class StripeMarker extends GutterMarker {
  constructor(readonly stripe: DeviceStripe) {
    super();
  }

  override eq({ stripe }: StripeMarker): boolean {
    return stripe.name === this.stripe.name && stripe.color === this.stripe.color;
  }

  override toDOM(): Node {
    const element = document.createElement("div");
    element.title = this.stripe.name;
    element.style.background = deviceColor(this.stripe.color);
    return element;
  }
}

const setMarkers = StateEffect.define<RangeSet<GutterMarker>>();

/** They move with the text until the engine has caught up with it. */
const markers = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (known, { effects, changes }) => effects.findLast((it) => it.is(setMarkers))?.value ?? known.map(changes),
});

function markersOf({ state }: EditorView, stripes: readonly DeviceStripe[]): RangeSet<GutterMarker> {
  return RangeSet.of(
    stripes.flatMap((stripe) => {
      const marker = new StripeMarker(stripe);
      const length = Math.min(stripe.lastLine, state.doc.lines) - stripe.firstLine + 1;
      return Array.from({ length }, (_, step) => marker.range(state.doc.line(stripe.firstLine + step).from));
    }),
  );
}

/** Asks only for the lines around those that show, in steps, so that scrolling asks seldom. */
const follower = ViewPlugin.define((view) => {
  const step = 200;
  const [firstLine, lastLine] = [signal(0), signal(0)];
  const measure = () => {
    const { viewport, state } = view;
    firstLine.value = Math.max(0, Math.floor(state.doc.lineAt(viewport.from).number / step) - 1) * step;
    lastLine.value = (Math.ceil(state.doc.lineAt(viewport.to).number / step) + 1) * step;
  };
  measure();

  const destroy = effect(() => {
    if (!analysis.value || !isAnalysed.value) return;
    const abort = new AbortController();
    query("deviceStripes", [deviceMode.value, firstLine.value, lastLine.value], abort.signal).then(
      (answer) => answer && view.dispatch({ effects: setMarkers.of(markersOf(view, answer.value)) }),
      () => view.dispatch({ effects: setMarkers.of(RangeSet.empty) }),
    );
    return () => abort.abort();
  });
  return { update: measure, destroy };
});

export const deviceGutter: Extension = [
  markers,
  follower,
  gutter({ class: "device-gutter", markers: (view) => view.state.field(markers) }),
];
