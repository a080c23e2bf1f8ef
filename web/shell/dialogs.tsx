import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { remedyFor } from "../design/failed-import";
import { messageOf } from "../design/format";
import type { Entry } from "../lessons/library";
import { notify } from "../state/notices";

const dialog = signal<VNode | undefined>(undefined);

export const OpenDialog = () => dialog.value ?? null;

export function closeDialog(): void {
  dialog.value = undefined;
}

/** Dialogs are rare, so their code is fetched on demand. */
export async function show(load: () => Promise<VNode>): Promise<void> {
  try {
    dialog.value = await load();
  } catch (error) {
    notify({
      topic: "dialog",
      severity: "error",
      message: `That could not be opened: ${messageOf(error)}.`,
      ...remedyFor(error),
    });
  }
}

export const showHelp = () =>
  show(async () => {
    const { HelpDialog } = await import("./help-dialog");
    return <HelpDialog onClose={closeDialog} />;
  });

export const showDrafts = () =>
  show(async () => {
    const { DraftsDialog } = await import("../drafts/drafts-dialog");
    return <DraftsDialog onClose={closeDialog} />;
  });

export const showShare = () =>
  show(async () => {
    const { ShareDialog, shareCurrentText } = await import("../share/share-dialog");
    return <ShareDialog {...(await shareCurrentText())} onClose={closeDialog} />;
  });

export const showReport = () =>
  show(async () => {
    const { ReportDialog, reportOnCurrentText } = await import("../export/report-dialog");
    return <ReportDialog markdown={await reportOnCurrentText()} onClose={closeDialog} />;
  });

export const showComparison = () =>
  show(async () => {
    const { CompareDialog } = await import("../steps/compare-dialog");
    return <CompareDialog onClose={closeDialog} />;
  });

export const showCourse = () =>
  show(async () => {
    const { CourseDialog, loadShelves } = await import("../lessons/course-dialog");
    return <CourseDialog {...(await loadShelves())} onClose={closeDialog} />;
  });

/** With no lesson, it starts a new one. */
export const showAuthoring = (entry?: Entry) =>
  show(async () => {
    const { AuthoringDialog } = await import("../lessons/authoring-dialog");
    return <AuthoringDialog key={entry} entry={entry} onClose={closeDialog} />;
  });

export const showAsMlir = () =>
  show(async () => {
    const { MlirDialog, translateCurrentText } = await import("../syntax/mlir-dialog");
    return <MlirDialog {...(await translateCurrentText())} onClose={closeDialog} />;
  });

/** Opens the explanation of a diagnostic's code. */
export const showExplanation = (code: string) =>
  show(async () => {
    const { ExplanationDialog, findExplanation } = await import("../explain/explanation-dialog");
    return <ExplanationDialog explanation={await findExplanation(code)} onClose={closeDialog} />;
  });
