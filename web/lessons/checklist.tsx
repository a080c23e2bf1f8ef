import { lastProgram } from "../../wasm/src/last-program";
import type { Marking } from "../../wasm/src/lesson/marking";
import type { Check } from "../../wasm/src/lesson/model";
import { formatNumber } from "../design/format";
import { Icon } from "../design/icon";
import { analysis } from "../engine/analysis";
import { chosenPosition } from "../run/look";
import { editSettings, select } from "../state/actions";
import type { Settings } from "../state/settings";
import { Listing, Prose, showView } from "./prose";

/** Nothing is ticked on an empty text, of which "no errors" would be true. */
export const holdsIn = (marking: Marking | undefined, at: number): boolean =>
  marking !== undefined && !marking.isEmpty && marking.outcomes[at]?.holds === true;

/** Goes to what the check has seen: the end of the run, and of a log its last dump. */
function showRun(settings: Settings): void {
  editSettings(settings);
  chosenPosition.value = undefined;
  const steps = analysis.peek()?.value.steps ?? [];
  const judged = steps[lastProgram(steps)];
  if (judged && steps.length > 1) select(judged.from, "lesson");
  showView("run");
}

export function Checklist({ checks, marking }: { checks: readonly Check[]; marking?: Marking }) {
  return (
    <ul class="checklist" aria-label="Checks">
      {checks.map(({ line, sentence, probe }, at) => {
        const holds = holdsIn(marking, at);
        const { found, detail, entry, arguments: args } = marking?.outcomes[at] ?? {};
        return (
          <li key={line} data-holds={holds}>
            <span class="tick" role="img" aria-label={holds ? "Met" : "Not met"}>
              {holds && <Icon name="check" />}
            </span>
            <div class="prose">
              <Prose tokens={sentence} />
              {found !== undefined && <span class="badge">now {formatNumber(found)}</span>}
              {detail && (
                <p class="counterexample">
                  {detail}{" "}
                  {entry && (
                    <button type="button" class="link" onClick={() => showRun({ entry, args })}>
                      See that run
                    </button>
                  )}
                </p>
              )}
              {probe && <Listing text={probe} language="mlir" />}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
