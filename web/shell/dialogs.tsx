import type { VNode } from "preact";
import { closeDialog, type DialogRequest, dialog, dialogRequest, show } from "../state/dialogs";

export const OpenDialog = () => dialog.value ?? null;

export function answerDialogRequests(): void {
  dialogRequest.subscribe((request) => request && show(() => load(request)));
}

/** Dialogs are rare, so their code is fetched on demand. */
async function load(request: DialogRequest): Promise<VNode> {
  switch (request.name) {
    case "help": {
      const { HelpDialog } = await import("./help-dialog");
      return <HelpDialog onClose={closeDialog} />;
    }
    case "drafts": {
      const { DraftsDialog } = await import("../drafts/drafts-dialog");
      return <DraftsDialog onClose={closeDialog} />;
    }
    case "share": {
      const { ShareDialog, shareCurrentText } = await import("../share/share-dialog");
      return <ShareDialog {...(await shareCurrentText())} onClose={closeDialog} />;
    }
    case "report": {
      const { ReportDialog, reportOnCurrentText } = await import("../export/report-dialog");
      return <ReportDialog markdown={await reportOnCurrentText()} onClose={closeDialog} />;
    }
    case "comparison": {
      const { CompareDialog } = await import("../steps/compare-dialog");
      return <CompareDialog onClose={closeDialog} />;
    }
    case "course": {
      const { CourseDialog, loadShelves } = await import("../lessons/course-dialog");
      return <CourseDialog {...(await loadShelves())} onClose={closeDialog} />;
    }
    case "authoring": {
      const { AuthoringDialog } = await import("../lessons/authoring-dialog");
      return <AuthoringDialog key={request.entry} entry={request.entry} onClose={closeDialog} />;
    }
    case "as-mlir": {
      const { MlirDialog, translateCurrentText } = await import("../syntax/mlir-dialog");
      return <MlirDialog {...(await translateCurrentText())} onClose={closeDialog} />;
    }
    case "explanation": {
      const { ExplanationDialog, findExplanation } = await import("../explain/explanation-dialog");
      return <ExplanationDialog explanation={await findExplanation(request.code)} onClose={closeDialog} />;
    }
  }
}
