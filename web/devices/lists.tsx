// The engine sends only the start of a list of ops, edges or values, so a longer one has to be asked for.
import { computed, signal } from "@preact/signals";
import { formatNumber } from "../design/format";
import { source } from "../state/store";

const atFirst = 200;
const atOnce = 1000;

/** How long the lists of the Devices view may be. */
export const listLength = signal(atFirst);

computed(() => source.value.generation).subscribe(() => {
  listLength.value = atFirst;
});

/** The last item of a list of which only the first `shown` are there. */
export function MoreItems({ shown, total }: { shown: number; total: number }) {
  if (shown >= total) return null;
  return (
    <li>
      <button
        type="button"
        class="link"
        onClick={() => {
          listLength.value = shown + atOnce;
        }}
      >
        and {formatNumber(total - shown)} more…
      </button>
    </li>
  );
}
