import { MAX_LINK_LENGTH } from "../../wasm/src/limits";
import { encodeLink } from "../../wasm/src/link";
import { count } from "../design/format";
import { untouchedFragment } from "../drafts/history";
import { analysis } from "../engine/analysis";
import { currentState } from "./state";

export const pageAddress = (): string => location.origin + location.pathname;

/** A link to the page as it is now. Rejects, saying why, if there can be none. */
export async function linkToPage(): Promise<string> {
  const link = pageAddress() + (await encodeLink(currentState()));
  if (link.length > MAX_LINK_LENGTH)
    throw new Error(`it would be ${count(link.length, "character")} long, more than Firefox opens`);
  return link;
}

/** The short link to the open example, and in a log to the open step. Nothing for any other text, or once it is edited. */
export function linkToExample(): string | undefined {
  const [example] = untouchedFragment()?.match(/^#example=[^/]+/) ?? [];
  const { steps = [], step = 0 } = analysis.peek()?.value ?? {};
  return example && pageAddress() + example + (steps.length > 1 ? `/${step + 1}` : "");
}
