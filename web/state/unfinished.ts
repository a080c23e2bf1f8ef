// What is being typed into a field reaches the text a moment after it is committed. Whatever takes the text away waits.
import { notify } from "./notices";

/** Commits it, and resolves to a sentence if it was refused. */
type Finish = () => Promise<string | undefined>;

const unfinished = new Set<Finish>();

/** Until the function that this returns is called. */
export function noteUnfinished(finish: Finish): () => void {
  unfinished.add(finish);
  return () => unfinished.delete(finish);
}

/** Resolves once the text has all that was typed, or the user has been told what it lacks. */
export async function finishTyping(): Promise<void> {
  for (const refusal of await Promise.all([...unfinished].map((finish) => finish()))) {
    if (refusal) notify({ topic: "edit", severity: "warning", message: refusal });
  }
}
