// How the rest of the page reaches the text of the dialect, whose editor may not have been loaded yet.
import { signal } from "@preact/signals";
import { applyEdits as edited } from "../../wasm/src/edits";
import { applyEdits } from "../state/actions";
import { showTab } from "../state/layout";
import { type Range, source, type TextEdit } from "../state/store";

export const dialectText = (): string => source.peek().settings.irdl ?? "";

/** What the editor is to select as soon as it shows. */
export const wantedRange = signal<Range | undefined>(undefined);

export function revealInDialect({ from, to }: Range): void {
  showTab("dialect");
  wantedRange.value = { from, to };
}

/** As `applyEdits`, for edits in order. */
export function editDialect(edits: readonly TextEdit[], revision: number): void {
  applyEdits([], revision, { irdl: edited(dialectText(), edits) });
}
