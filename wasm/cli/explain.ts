import { readFile } from "node:fs/promises";
import type { Catalogue, CatalogueEntry } from "../src/catalogue.ts";
import { UsageError } from "./input.ts";
import { painter } from "./paint.ts";

function describe({ code, invariant, explanation, failing, mended }: CatalogueEntry): string {
  const paint = painter(process.stdout);
  const indented = (example: string) => example.trimEnd().replace(/^(?=.)/gm, "    ");
  return [
    paint("bold", code),
    ...(invariant ? [`Invariant of ${invariant.kinds.join(", ")}: ${invariant.sentence}`] : []),
    explanation,
    paint("error", "Failing:"),
    indented(failing),
    paint("fix", "Mended:"),
    indented(mended),
    ...(/«\d+×/.test(failing + mended) ? ["«N×TEXT» stands for TEXT written N times."] : []),
  ].join("\n\n");
}

/** The few codes that have most words in common with `wanted`. */
function similarCodes(codes: string[], wanted: string): string[] {
  const words = wanted.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const score = (code: string) => words.filter((word) => code.includes(word)).length;
  const best = Math.max(1, ...codes.map(score));
  return codes.filter((code) => score(code) === best).slice(0, 5);
}

export async function explain(wanted: string | undefined): Promise<number> {
  const catalogue: Catalogue = JSON.parse(await readFile(new URL("diagnostics.json", import.meta.url), "utf8"));
  const codes = catalogue.map((entry) => entry.code).sort();
  if (wanted === undefined) {
    console.log(codes.join("\n"));
    return 0;
  }
  // A code is often copied from a message with its brackets.
  const entry = catalogue.find(({ code }) => wanted === code || wanted === `[${code}]`);
  if (!entry) {
    const similar = similarCodes(codes, wanted);
    const advice = similar.length > 0 ? `did you mean ${similar.join(", ")}?` : "`irpad explain` lists them";
    throw new UsageError(`"${wanted}" is not a diagnostic code; ${advice}`);
  }
  console.log(describe(entry));
  return 0;
}
