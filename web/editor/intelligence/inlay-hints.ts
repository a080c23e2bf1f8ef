// Shows what the engine has worked out about values, dimmed, after their names. The text itself stays as it is.
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";
import { effect, signal } from "@preact/signals";
import { analysis, isAnalysed } from "../../engine/analysis";
import { askQuietly } from "./ask";

export class Hint extends WidgetType {
  constructor(
    readonly text: string,
    readonly meaning: string,
    readonly className = "inlay-hint",
  ) {
    super();
  }

  override eq({ text, meaning, className }: Hint): boolean {
    return text === this.text && meaning === this.meaning && className === this.className;
  }

  override toDOM(): HTMLElement {
    const hint = document.createElement("span");
    hint.className = this.className;
    // The style sheet shows it, so that it is no part of the text that the browser copies or searches.
    hint.dataset.text = this.text;
    hint.title = `${this.meaning}. It is not part of the text`;
    return hint;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

const setHints = StateEffect.define<DecorationSet>();

/** They move with the text until the engine has caught up with it. */
const hints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (known, { effects, changes }) => effects.findLast((it) => it.is(setHints))?.value ?? known.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const follower = ViewPlugin.define((view) => {
  const viewport = signal(view.viewport);
  return {
    update({ viewportMoved }: ViewUpdate) {
      if (viewportMoved) viewport.value = view.viewport;
    },
    destroy: effect(() => {
      if (!analysis.value || !isAnalysed.value || !viewport.value) return;
      const abort = new AbortController();
      askQuietly("inlayHints", [view.viewport.from, view.viewport.to], abort.signal).then((answer) => {
        if (!answer || (answer.value.length === 0 && !view.state.field(hints, false)?.size)) return;
        const widgets = answer.value.map(({ offset, text, meaning }) =>
          Decoration.widget({ widget: new Hint(text, meaning), side: 1 }).range(offset),
        );
        view.dispatch({ effects: setHints.of(Decoration.set(widgets, true)) });
      });
      return () => abort.abort();
    }),
  };
});

function typeOverSelection(view: EditorView, text: string): boolean {
  if (view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(text), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/** Left to replace a selection itself, Chromium rebuilds the line, and may break it in two at a hint. */
const typing = EditorView.domEventHandlers({
  beforeinput: ({ inputType, data }, view) => inputType === "insertText" && typeOverSelection(view, data ?? ""),
  compositionstart: (_, view) => void typeOverSelection(view, ""),
});

export const inlayHints: Extension = [hints, follower, typing];
