import { StateEffect, StateField } from "@codemirror/state";
import { type EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { render } from "preact";
import { useState } from "preact/hooks";
import type { References } from "../../../wasm/src/module";
import { count, messageOf } from "../../design/format";
import { query } from "../../engine/client";
import { applyEdits } from "../../state/actions";
import { nameAt, say } from "./definitions";

const setPrompt = StateEffect.define<Tooltip | null>();

const prompt = StateField.define<Tooltip | null>({
  create: () => null,
  update(old, { effects, docChanged, selection }) {
    const set = effects.find((each) => each.is(setPrompt));
    return set ? set.value : docChanged || selection ? null : old;
  },
  provide: (field) => showTooltip.from(field),
});

function RenamePrompt({ view, target }: { view: EditorView; target: References }) {
  const [refusal, setRefusal] = useState("");

  const dismiss = () => view.dispatch({ effects: setPrompt.of(null) });

  function close() {
    view.focus();
    dismiss();
  }

  async function rename(name: string) {
    const answer = await query("rename", [target.range.from, name.trim()]);
    if (answer?.value.refusal) return setRefusal(answer.value.refusal);
    close();
    if (answer?.value.edits.length) applyEdits(answer.value.edits, answer.revision);
  }

  return (
    <>
      <input
        class="field code"
        aria-label="New name"
        aria-invalid={refusal !== ""}
        defaultValue={target.name}
        spellcheck={false}
        autocapitalize="off"
        onInput={() => setRefusal("")}
        onBlur={() => document.hasFocus() && setTimeout(dismiss)}
        onKeyDown={(event) => {
          if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
          event.preventDefault();
          if (event.key === "Escape") close();
          else rename(event.currentTarget.value).catch((error) => setRefusal(messageOf(error)));
        }}
      />
      {refusal ? (
        <p class="rename-refusal" role="alert">
          {refusal}
        </p>
      ) : (
        <p class="muted">
          <kbd>Enter</kbd> renames it{target.useCount > 0 && ` and ${count(target.useCount, "use")}`}
        </p>
      )}
    </>
  );
}

async function askForName(view: EditorView): Promise<void> {
  const target = (await nameAt(view.state.selection.main.head))?.value;
  if (!target) return;
  if (!target.definition) return say(`Nothing defines ${target.name}, so there is nothing to rename.`);
  const create = () => {
    const dom = document.createElement("div");
    dom.className = "rename-prompt";
    render(<RenamePrompt view={view} target={target} />, dom);
    const mount = () => {
      const input = dom.querySelector("input");
      input?.focus({ preventScroll: true });
      input?.setSelectionRange(1, target.name.length);
    };
    return { dom, mount, destroy: () => render(null, dom) };
  };
  view.dispatch({ effects: setPrompt.of({ pos: target.range.from, create }), scrollIntoView: true });
}

export const renaming = [
  prompt,
  keymap.of([
    {
      key: "F2",
      run(view) {
        askForName(view);
        return true;
      },
    },
  ]),
];
