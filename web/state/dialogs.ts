// The one dialog that is open. A feature asks for another's by name, and only the shell knows what draws it.
import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { remedyFor } from "../design/failed-import";
import { messageOf } from "../design/format";
import type { Entry } from "../lessons/library";
import { notify } from "./notices";

export const dialog = signal<VNode | undefined>(undefined);

export function closeDialog(): void {
  dialog.value = undefined;
}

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

export type DialogRequest =
  | { readonly name: "help" | "drafts" | "share" | "report" | "comparison" | "course" | "as-mlir" }
  | { readonly name: "authoring"; readonly entry: Entry | undefined }
  | { readonly name: "explanation"; readonly code: string };

export const dialogRequest = signal<DialogRequest | undefined>(undefined);

function request(wanted: DialogRequest): void {
  dialogRequest.value = wanted;
}

export const showHelp = () => request({ name: "help" });
export const showDrafts = () => request({ name: "drafts" });
export const showShare = () => request({ name: "share" });
export const showReport = () => request({ name: "report" });
export const showComparison = () => request({ name: "comparison" });
export const showCourse = () => request({ name: "course" });
export const showAsMlir = () => request({ name: "as-mlir" });

/** With no lesson, it starts a new one. */
export const showAuthoring = (entry?: Entry) => request({ name: "authoring", entry });

/** Opens the explanation of a diagnostic's code. */
export const showExplanation = (code: string) => request({ name: "explanation", code });
