import { encodeStateFile, STATE_FILE_EXTENSION } from "../../wasm/src/state-file";
import { documentName } from "../drafts/current";
import { downloadFile } from "../drafts/download";
import { currentState } from "../share/state";
import { notify } from "../state/notices";
import { graphCanvas } from "./canvas";
import { scaleFor, toPng } from "./png";
import { type Picture, pictureOf } from "./svg";

/** Below this scale, the text of a PNG cannot be read. */
const readableScale = 0.7;

function saveAs(extension: string, content: BlobPart, type?: string): void {
  downloadFile(documentName.peek().replace(/\.[^.]*$/, "") + extension, content, type);
}

function currentPicture(): Picture {
  const canvas = graphCanvas();
  if (!canvas) throw new Error("no graph is on screen");
  return pictureOf(canvas, documentName.peek());
}

export function saveSvg(): void {
  saveAs(".svg", currentPicture().svg, "image/svg+xml");
}

export async function savePng(): Promise<void> {
  const picture = currentPicture();
  saveAs(".png", await toPng(picture), "image/png");
  if (scaleFor(picture) >= readableScale) return;
  const message = "This graph is too large for a PNG that can be read. Close some groups, or take the SVG.";
  notify({ topic: "export", severity: "warning", message });
}

export function saveState(): void {
  saveAs(STATE_FILE_EXTENSION, encodeStateFile(currentState()));
}
