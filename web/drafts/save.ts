import { saveEverything } from "../export/ways";
import { notify } from "../state/notices";
import { source } from "../state/store";
import { downloadText } from "./current";

export async function saveFile(): Promise<void> {
  await downloadText();
  if (!source.peek().settings.irdl?.trim()) return;
  notify({
    topic: "save",
    severity: "note",
    stays: true,
    message: "That file has the text, but not the dialect in the Dialect tab.",
    action: { label: "Save everything", run: saveEverything },
  });
}
