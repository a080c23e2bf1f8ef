import { notify } from "../state/notices";
import { currentDraft, draftState, hasUnsavedWork } from "./current";
import { openDraft } from "./navigation";
import { onDeletedByAnotherTab } from "./storage";

/** A tab that only shows a draft stores nothing when that goes, or its old text would be the latest work. */
export function watchOtherTabs(): void {
  onDeletedByAnotherTab(({ id, successor }) => {
    const draft = currentDraft.peek();
    if (id !== draft?.id || hasUnsavedWork()) return;
    draftState.value = "gone";
    notify({
      topic: "storage",
      severity: "note",
      stays: true,
      message: `“${draft.name}” has been ${successor ? "edited" : "deleted"} in another tab. If you edit this text, it becomes a draft of its own.`,
      ...(successor && { action: { label: "Show the newer text", run: () => openDraft(successor) } }),
    });
  });
}
