// The ways of taking a document away, for the menus that offer them. Their code is fetched when one is chosen.
import { remedyFor } from "../design/failed-import";
import { messageOf } from "../design/format";
import { showReport } from "../state/dialogs";
import { notify } from "../state/notices";
import { finishTyping } from "../state/unfinished";

const saving = (way: "saveSvg" | "savePng" | "saveState") => async () => {
  try {
    await finishTyping();
    await (await import("./files"))[way]();
  } catch (error) {
    notify({
      topic: "export",
      severity: "error",
      message: `That could not be saved: ${messageOf(error)}.`,
      ...remedyFor(error),
    });
  }
};

export const saveEverything = saving("saveState");

export const ways = [
  { label: "Graph as SVG", detail: "All that is open, with its legend", run: saving("saveSvg"), needsGraph: true },
  { label: "Graph as PNG", detail: "The same, for slides and chat", run: saving("savePng"), needsGraph: true },
  { label: "Copy as Markdown", detail: "Text, problems and link, for a bug report", run: showReport },
  { label: "Save everything", detail: "One file that opens as the page is now", run: saveEverything },
];
