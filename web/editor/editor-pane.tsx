import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { remedyFor } from "../design/failed-import";
import { messageOf } from "../design/format";
import { IconButton } from "../design/icon";
import { Menu, MenuItem } from "../design/menu";
import { documentName } from "../drafts/current";
import { analysis } from "../engine/analysis";
import { showAsMlir, showComparison } from "../state/dialogs";
import { hasHadFirstLook } from "../state/first-look";
import { isNarrow, narrowSide, toggleWrapping, wrapLines } from "../state/layout";
import { notify } from "../state/notices";
import { currentSyntax } from "../syntax/syntax";
import { editor, setLateExtensions } from "./editor";
import { lazyExtensions } from "./extensions";
import { reprint } from "./reprint";

function reportMissing(error: unknown): [] {
  notify({
    topic: "editor",
    severity: "warning",
    message: `Some features of the editor are missing: ${messageOf(error)}.`,
    ...remedyFor(error),
  });
  return [];
}

async function loadExtensions(): Promise<void> {
  setLateExtensions(await Promise.all(lazyExtensions.map((load) => load().catch(reportMissing))));
}

const openSearch = () => import("./search").then(({ openSearchPanel }) => openSearchPanel(editor), reportMissing);

/** If the screen shrinks to one pane, as it may when a keyboard opens, the pane in use is the one that stays. */
function stayOnText(): void {
  narrowSide.value = "text";
}

export function EditorPane() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    host.current?.append(editor.dom);
  }, []);
  useEffect(() => {
    if (hasHadFirstLook.value) loadExtensions();
  }, [hasHadFirstLook.value]);
  const canShowAsMlir = currentSyntax.value?.canShowAsMlir;

  return (
    <section class="pane" aria-label="Editor" onFocusIn={stayOnText}>
      <div class="toolbar editor-head">
        <h2 class={isNarrow.value && canShowAsMlir ? "visually-hidden" : "truncate"}>{documentName}</h2>
        <span class="spacer" />
        {canShowAsMlir && (
          <button type="button" class="button" onClick={showAsMlir}>
            Show as MLIR
          </button>
        )}
        <Menu label="Print as">
          <PrintItems />
        </Menu>
        <IconButton icon="compare" label="Compare with another text" onClick={showComparison} />
        <IconButton icon="wrap" label="Wrap long lines" pressed={wrapLines.value} onClick={toggleWrapping} />
        <IconButton icon="search" label="Find in the text" onClick={openSearch} />
      </div>
      <div ref={host} class="editor" />
    </section>
  );
}

function PrintItems() {
  const summary = analysis.value?.value.summary;
  const unread = summary?.isFullyRead ? undefined : "Not while part of the text cannot be read: it would be lost";
  // A syntax that is shown as MLIR has no generic form of its own.
  if (currentSyntax.value?.canShowAsMlir) {
    return (
      <MenuItem
        label={currentSyntax.value.title}
        detail={unread ?? "One op a line, indented, and nothing else"}
        disabled={unread !== undefined}
        onSelect={() => reprint("plain")}
      />
    );
  }
  const invalid =
    unread ?? (summary?.errors ? "Not while there are errors: it is defined for valid ops only" : undefined);
  return (
    <>
      <MenuItem
        label="Custom form"
        detail={invalid ?? "Each op in its dialect’s own syntax"}
        disabled={invalid !== undefined}
        onSelect={() => reprint("custom")}
      />
      <MenuItem
        label="Generic form"
        detail={unread ?? "Every op in the one syntax that all share"}
        disabled={unread !== undefined}
        onSelect={() => reprint("generic")}
      />
    </>
  );
}
