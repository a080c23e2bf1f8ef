import type { CauseRecord } from "../../wasm/src/module";
import { reveal } from "../state/actions";

export const sentenceCase = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** What the figures beside it leave out. */
export function Omissions({ of }: { of: { omissions: readonly string[] } }) {
  if (of.omissions.length === 0) return null;
  return (
    <ul class="costs-omissions" aria-label="Not counted">
      {of.omissions.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}

export function CauseLink({ cause: { name, label, line, range } }: { cause: CauseRecord }) {
  return (
    <span class="costs-cause">
      <button type="button" class="link code" title={`Line ${line}`} onClick={() => reveal(range, "communication")}>
        {name}
      </button>{" "}
      <code>{label}</code>
    </span>
  );
}

/** The style of a row whose background is a bar of that length. */
export const barOf = (bytes: number, most: number) => ({ "--share": `${most > 0 ? (100 * bytes) / most : 0}%` });
