// Undo and redo from anywhere on the page. Left alone, the browser would undo the typing in whichever field had some.
import { history, historyKeymap, redo, undo } from "@codemirror/commands";
import type { Extension } from "@codemirror/state";
import { type EditorView, keymap, runScopeHandlers } from "@codemirror/view";

const scope = "page";
const keysOfPage = historyKeymap.filter(({ run }) => run === undo || run === redo).map((key) => ({ ...key, scope }));

export const undoHistory: Extension = [history(), keymap.of([...historyKeymap, ...keysOfPage])];

let lastEdited: EditorView | undefined;
/** The field that has been typed in since. While it has the focus, its typing is what there is to undo. */
let typedIn: EventTarget | null = null;

/** Says whose history has the latest edit: the text's, or the dialect's. */
export function noteEdit(view: EditorView): void {
  lastEdited = view;
  typedIn = null;
}

/** Undoes or redoes the latest edit if the key says so, and tells whether it does. */
export const undoByKey = (event: KeyboardEvent): boolean =>
  lastEdited !== undefined && runScopeHandlers(lastEdited, event, scope);

export function listenForUndo(): void {
  addEventListener("beforeinput", ({ target }) => {
    typedIn = target;
  });
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.target === typedIn || document.querySelector("dialog[open]")) return;
    if (undoByKey(event)) event.preventDefault();
  });
}
