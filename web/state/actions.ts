// How a feature changes the text or the selection.
import { isolateHistory, undo } from "@codemirror/commands";
import { EditorView } from "@codemirror/view";
import { spendClick } from "../design/double-click";
import { editor, origin } from "../editor/editor";
import { setHighlights } from "../editor/highlights";
import { settingEdits } from "../editor/setting-edits";
import { narrowSide } from "./layout";
import { dismiss, notify } from "./notices";
import type { Settings } from "./settings";
import { type Range, selection, source, type TextEdit } from "./store";

/**
 * Applies edits that were computed for `revision`, and any changes of `settings`, as one step of undo. If the text has
 * changed since, their offsets would land elsewhere: nothing is changed, the user is told, and the result is false.
 */
export function applyEdits(edits: readonly TextEdit[], revision: number, settings: Settings = {}): boolean {
  spendClick();
  if (revision !== source.peek().revision) {
    const message = "The text changed meanwhile, so that edit was not made. Try again.";
    notify({ topic: "edit", severity: "note", message });
    return false;
  }
  editor.dispatch({
    changes: edits,
    effects: settingEdits(source.peek().settings, settings),
    annotations: [isolateHistory.of("full"), origin.of("edit")],
  });
  return true;
}

/** As one step of undo. An empty string removes a setting. */
export function editSettings(changes: Settings): void {
  applyEdits([], source.peek().revision, changes);
}

/** Tells of the edit that has just been made. */
export function offerUndo(message: string): void {
  const topic = "edit";
  notify({ topic, severity: "note", message, action: { label: "Undo", run: () => undo(editor) } });
  // After another edit, the button would undo that one.
  const { edition } = source.peek();
  const stop = source.subscribe((now) => {
    if (now.edition === edition) return;
    dismiss(topic);
    stop();
  });
}

/** Selects what stands at `offset`. The editor's cursor follows, and focus stays where it is. */
export function select(offset: number, by: string): void {
  reveal({ from: offset, to: offset }, by);
}

export function clearSelection(): void {
  selection.value = undefined;
}

/** Selects a range and scrolls the editor to it. With `focus`, the user can type there at once, on a phone too. */
export function reveal(range: Range, by: string, { focus = false } = {}): void {
  const { length } = editor.state.doc;
  const head = Math.min(range.from, length);
  const onScreen = isOnScreen(head);
  editor.dispatch({
    selection: { anchor: Math.min(range.to, length), head },
    effects: EditorView.scrollIntoView(head, { y: onScreen ? "nearest" : "center", xMargin: 120 }),
    annotations: origin.of(by),
  });
  if (focus) focusEditor();
}

export function focusEditor(): void {
  narrowSide.value = "text";
  // A hidden element takes no focus, and a phone's text pane shows only after the next render.
  if (editor.dom.offsetParent) editor.focus();
  else requestAnimationFrame(() => editor.focus());
}

/** Marks ranges of `revision` in the editor, in place of the last ones, until the text changes. */
export function highlight(ranges: readonly Range[], revision: number): void {
  editor.dispatch({ effects: setHighlights.of(revision === source.peek().revision ? ranges : []) });
}

function isOnScreen(offset: number): boolean {
  const { top, bottom } = editor.lineBlockAt(offset);
  const { scrollTop, clientHeight } = editor.scrollDOM;
  return top >= scrollTop && bottom <= scrollTop + clientHeight;
}
