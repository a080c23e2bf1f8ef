import type { Marking } from "../../wasm/src/lesson/marking";
import type { Check } from "../../wasm/src/lesson/model";
import { formatNumber } from "../design/format";
import { Icon } from "../design/icon";
import { Listing, Prose } from "./prose";

/** Nothing is ticked on an empty text, of which "no errors" would be true. */
export const holdsIn = (marking: Marking | undefined, at: number): boolean =>
  marking !== undefined && !marking.isEmpty && marking.outcomes[at]?.holds === true;

export function Checklist({ checks, marking }: { checks: readonly Check[]; marking?: Marking }) {
  return (
    <ul class="checklist" aria-label="Checks">
      {checks.map(({ line, sentence, probe }, at) => {
        const holds = holdsIn(marking, at);
        const { found, detail } = marking?.outcomes[at] ?? {};
        return (
          <li key={line} data-holds={holds}>
            <span class="tick" role="img" aria-label={holds ? "Met" : "Not met"}>
              {holds && <Icon name="check" />}
            </span>
            <div class="prose">
              <Prose tokens={sentence} />
              {found !== undefined && <span class="badge">now {formatNumber(found)}</span>}
              {detail && <p class="counterexample">{detail}</p>}
              {probe && <Listing text={probe} language="mlir" />}
            </div>
          </li>
        );
      })}
    </ul>
  );
}
