import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../design/dialog";
import { formatBytes } from "../design/format";
import { Icon, IconButton } from "../design/icon";
import { currentDraft, hasUnsavedWork, saveDraft } from "./current";
import { openDraft } from "./navigation";
import { askToPersist, canAskToPersist, isPersistent } from "./persistence";
import { type Draft, type DraftSummary, deleteDraft, listDrafts, readDraft, storageFault, writeDraft } from "./storage";

const timeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function DraftsDialog({ onClose }: { onClose: () => void }) {
  const [drafts, setDrafts] = useState<DraftSummary[]>();
  const [deleted, setDeleted] = useState<Draft>();
  const [failure, setFailure] = useState<string>();
  const fail = (error: unknown) => setFailure(storageFault(error));
  useEffect(() => {
    listDrafts().then(setDrafts, fail);
  }, [deleted, currentDraft.value]);

  async function remove(summary: DraftSummary) {
    const draft = await readDraft(summary.id);
    await deleteDraft(summary);
    setDeleted(draft);
    // There may be room for it now.
    if (hasUnsavedWork()) await saveDraft();
  }

  return (
    <Dialog title="Drafts" onClose={onClose}>
      <p class="muted">Whatever you edit or open from a file is kept here, in this browser only.</p>
      {failure && (
        <p class="callout error" role="alert">
          <Icon name="error" />
          Drafts cannot be kept: {failure}.
        </p>
      )}
      {deleted && (
        <p class="callout" role="status">
          <span class="spacer truncate">Deleted “{deleted.summary.name}”.</span>
          <button
            type="button"
            class="link"
            onClick={() => writeDraft(deleted).then(() => setDeleted(undefined), fail)}
          >
            Undo
          </button>
        </p>
      )}
      {drafts?.length === 0 && <p class="empty">No drafts yet.</p>}
      <ul class="drafts" aria-label="Drafts">
        {drafts?.map((draft) => {
          const isOpen = draft.id === currentDraft.value?.id;
          const choose = () => {
            onClose();
            if (!isOpen) openDraft(draft.id);
          };
          return (
            <li key={draft.id}>
              <button type="button" class="menu-item" onClick={choose}>
                <span class="menu-label truncate">{draft.name}</span>
                <span class="menu-aside">
                  {formatBytes(draft.length)} · {timeFormat.format(draft.savedAt)}
                </span>
                <code class="menu-detail truncate">{draft.preview}</code>
              </button>
              {isOpen ? (
                <span class="badge accent">open</span>
              ) : (
                <IconButton icon="trash" label={`Delete ${draft.name}`} onClick={() => remove(draft).catch(fail)} />
              )}
            </li>
          );
        })}
      </ul>
      {!failure && <Eviction />}
    </Dialog>
  );
}

function Eviction() {
  const [standing, setStanding] = useState<"kept" | "evictable" | "refused">();
  useEffect(() => {
    isPersistent().then((isKept) => setStanding(isKept ? "kept" : "evictable"));
  }, []);
  if (!standing) return null;
  if (standing === "kept")
    return <p class="muted">The browser has agreed to keep drafts until you clear this site’s data.</p>;
  return (
    <p class="muted">
      A browser may evict drafts when the disk is nearly full, and Safari may after a week without a visit. Save what
      matters to a file.{" "}
      <span role="status">{standing === "refused" && "This browser has declined to keep them."}</span>
      {standing === "evictable" && canAskToPersist && (
        <button
          type="button"
          class="link"
          onClick={async () => setStanding((await askToPersist()) ? "kept" : "refused")}
        >
          Ask the browser to keep them
        </button>
      )}
    </p>
  );
}
