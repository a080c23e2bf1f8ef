import type { EditPlan } from "../../wasm/src/module";
import { messageOf } from "../design/format";
import type { Answer } from "../engine/client";
import { applyEdits } from "../state/actions";
import { notify } from "../state/notices";

/** Makes a move that the user chose while looking at `revision`, or says why not. */
export async function applyMove(planned: Promise<Answer<EditPlan> | undefined>, revision: number): Promise<void> {
  const tell = (message: string) => notify({ topic: "edit", severity: "note", message });
  try {
    const { edits = [], refusal } = (await planned)?.value ?? {};
    if (refusal) tell(`Nothing was moved: ${refusal}.`);
    else if (refusal === "" && edits.length === 0) tell("The text asks for that already.");
    else applyEdits(edits, revision);
  } catch (error) {
    tell(`Nothing was moved: ${messageOf(error)}.`);
  }
}
