import type { QueryTable } from "../../engine/session";

export const intelligenceQueries = {
  hover: ({ module, document }, offset: number) => module.hoverAt(document, offset),
  completions: ({ module, document }, offset: number) => module.completionsAt(document, offset),
  references: ({ module, document }, offset: number) => module.referencesAt(document, offset),
  rename: ({ module, document }, offset: number, name: string) => module.renameAt(document, offset, name),
  foldableRanges: ({ module, document }) => module.foldableRanges(document),
} satisfies QueryTable;
