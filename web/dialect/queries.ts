import type { QueryTable } from "../engine/session";

/** Their offsets are into the text of the dialect. */
export const dialectQueries = {
  definitions: ({ module, document }) => module.definitionsOf(document),
  dialectHover: ({ module, document }, offset: number) => module.hoverIn(document, "irdl", offset),
  dialectCompletions: ({ module, document }, offset: number) => module.completionsIn(document, "irdl", offset),
  dialectReferences: ({ module, document }, offset: number) => module.referencesIn(document, "irdl", offset),
} satisfies QueryTable;
