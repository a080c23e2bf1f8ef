// A log's open step is the one that the cursor is in. So it follows edits, undo and search, and links carry it.
import { computed, effect } from "@preact/signals";
import { stepAt } from "../../wasm/editing/step-at";
import { changeScope, editor } from "../editor/editor";
import { analysis, isAnalysed } from "../engine/analysis";
import { selection, source } from "../state/store";

/** One dump under its banner has nothing to step through, and is shown as any other text. */
export const isLog = computed(() => (analysis.value?.value.steps.length ?? 0) > 1);

/** Whether there is a Diff view. */
export const isComparing = computed(() => isLog.value || source.value.scope.other !== undefined);

export function followCursorThroughSteps(): void {
  effect(() => {
    selection.value;
    if (!isAnalysed.value) return;
    const { steps = [], step = 0 } = analysis.value?.value ?? {};
    const cursor = editor.state.selection.main.head;
    if (stepAt(steps, cursor) !== step) changeScope({ cursor });
  });
}
