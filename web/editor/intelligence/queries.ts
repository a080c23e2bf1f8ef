import type { QueryTable } from "../../engine/session";

export const intelligenceQueries = {
  hover: ({ module, document, workspace }, offset: number) =>
    workspace.isOpenAt(offset) ? module.hoverAt(document, offset) : undefined,
  completions: ({ module, document, workspace }, offset: number) =>
    workspace.isOpenAt(offset) ? module.completionsAt(document, offset) : undefined,
  references: ({ module, document, workspace }, offset: number) =>
    workspace.isOpenAt(offset) ? module.referencesAt(document, offset) : undefined,
  rename: ({ module, document }, offset: number, name: string) => module.renameAt(document, offset, name),
  inlayHints: ({ module, document }, from: number, to: number) => module.inlayHints(document, from, to),
  skippedRanges: ({ module, document }) => module.skippedRanges(document),
  foldableRanges: ({ module, document }) => module.foldableRanges(document),
} satisfies QueryTable;
