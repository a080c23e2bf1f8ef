import type { EditPlan, Scenario } from "../../wasm/src/module";
import { messageOf } from "../design/format";
import { type Answer, query } from "../engine/client";
import { applyEdits } from "../state/actions";
import { notify } from "../state/notices";
import { changeScenario } from "./scenario";

const tell = (message: string) => notify({ topic: "edit", severity: "note", message });

/** Makes a move that the user chose while looking at `revision`, or says why not. True if the text now has it. */
export async function applyMove(planned: Promise<Answer<EditPlan> | undefined>, revision: number): Promise<boolean> {
  try {
    const { edits = [], refusal } = (await planned)?.value ?? {};
    if (refusal) tell(`Nothing was moved: ${refusal}.`);
    else if (refusal === "" && edits.length === 0) tell("The text asks for that already.");
    else return applyEdits(edits, revision);
  } catch (error) {
    tell(`Nothing was moved: ${messageOf(error)}.`);
  }
  return false;
}

/** Set while an answer is awaited, so that a double click applies once. */
let isApplying = false;

/** Writes what the scenario shows into the text, and then shows the text. The settings stay, for after an undo. */
export async function applyScenario(shown: Scenario, revision: number): Promise<void> {
  if (isApplying) return;
  isApplying = true;
  if (await applyMove(query("applyPlacement", [shown]), revision)) changeScenario({ place: false });
  isApplying = false;
}
