import { messageOf } from "../design/format";
import { query } from "../engine/client";
import { applyEdits, offerUndo } from "../state/actions";
import { notify } from "../state/notices";
import { source } from "../state/store";

const topic = "edit";

/** Replaces the text with the engine's printing of it, as one step of undo. */
export async function reprint(form: "custom" | "generic" | "plain"): Promise<void> {
  const { text, revision } = source.peek();
  try {
    const printed = (await query("print", [form === "generic"]))?.value;
    if (printed === undefined) throw new Error("it has changed, or part of it cannot be read");
    if (printed.insert === text.sliceString(printed.from, printed.to))
      return notify({
        topic,
        severity: "note",
        message:
          form === "plain" ? "The text is as it would be printed already." : `The text is in ${form} form already.`,
      });
    if (!applyEdits([printed], revision)) return;
  } catch (error) {
    return notify({ topic, severity: "warning", message: `The text was not reprinted: ${messageOf(error)}.` });
  }
  offerUndo(
    form === "plain"
      ? "Printed anew, without comments and log lines."
      : `Printed in ${form} form. Printing drops comments and renumbers values.`,
  );
}
