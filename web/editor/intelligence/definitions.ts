// Goes from a name to its definition, and from use to use.
import { EditorView, keymap } from "@codemirror/view";
import type { References } from "../../../wasm/src/module";
import { isMac } from "../../design/platform";
import type { Answer } from "../../engine/client";
import { reveal } from "../../state/actions";
import { notify } from "../../state/notices";
import type { Range } from "../../state/store";
import { askQuietly } from "./ask";

export const say = (message: string) => notify({ topic: "names", severity: "note", message });

/** The name at `offset`. If there is none, the user is told. */
export async function nameAt(offset: number): Promise<Answer<References> | undefined> {
  const answer = await askQuietly("references", [offset]);
  if (answer?.value) return { ...answer, value: answer.value };
  if (answer) say("Put the cursor on a %value, ^block, @symbol or alias first.");
  return undefined;
}

const goTo = ({ from }: Range) => reveal({ from, to: from }, "editor", { focus: true });

/** From the definition itself, it goes to the first use. */
function goToDefinition({ name, range, definition, uses }: References): void {
  if (!definition) say(`Nothing defines ${name}.`);
  else if (definition.from !== range.from) goTo(definition);
  else if (uses[0]) goTo(uses[0]);
  else say(`${name} is never used.`);
}

function goToNextUse({ name, range, definition, uses }: References): void {
  const places = definition ? [...uses, definition].sort((a, b) => a.from - b.from) : uses;
  const next = places.find(({ from }) => from > range.from) ?? places[0];
  if (next && places.length > 1) goTo(next);
  else say(`${name} is written nowhere else.`);
}

const atCursor = (go: (references: References) => void) => (view: EditorView) => {
  nameAt(view.state.selection.main.head).then((answer) => answer && go(answer.value));
  return true;
};

export const definitions = [
  keymap.of([{ key: "F12", run: atCursor(goToDefinition), shift: atCursor(goToNextUse) }]),
  // The key that follows a name elsewhere adds a cursor in CodeMirror; that moves to Alt.
  EditorView.clickAddsSelectionRange.of((event) => event.altKey),
  EditorView.domEventHandlers({
    click(event, view) {
      if (!(isMac ? event.metaKey : event.ctrlKey) || !view.state.selection.main.empty) return;
      askQuietly("references", [view.state.selection.main.head]).then(
        (answer) => answer?.value && goToDefinition(answer.value),
      );
    },
  }),
];
