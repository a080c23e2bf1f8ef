import { findPastedModel } from "../../wasm/src/files/formats";
import { messageOf } from "../design/format";
import { Icon } from "../design/icon";
import { applyEdits } from "../state/actions";
import { notify } from "../state/notices";
import { Cancelled } from "../state/progress";
import { source } from "../state/store";
import { convert } from "./convert";

/** The fix for a model that was pasted as text. Any other format has none. */
export function ConvertButton() {
  const { text, revision } = source.value;
  if (!findPastedModel(text.sliceString(0, 4096))) return null;

  async function fix(): Promise<void> {
    const pasted = text.toString();
    const { from, to } = findPastedModel(pasted) ?? {};
    try {
      const decoded = await convert(new Blob([pasted.slice(from, to)]), "The text");
      const isMade = applyEdits([{ from: 0, to: pasted.length, insert: decoded.text }], revision);
      if (isMade && decoded.incomplete)
        notify({ topic: "made", severity: "warning", message: decoded.notes?.[0] ?? "" });
    } catch (error) {
      if (!(error instanceof Cancelled)) notify({ topic: "made", severity: "error", message: messageOf(error) });
    }
  }

  return (
    <button type="button" class="button outlined small" onClick={fix}>
      <Icon name="fix" />
      <span class="truncate">Convert it to IR</span>
    </button>
  );
}
