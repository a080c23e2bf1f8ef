import type { GraphOptions } from "../../wasm/src/module";
import type { QueryTable } from "../engine/session";
import { byChange } from "../steps/by-change";

export const graphQueries = {
  graphView: ({ module, document, workspace }, options: GraphOptions) => {
    const changes = options.colorBy === byChange ? workspace.drawnChanges : undefined;
    return module.graphView(document, { ...options, ...(changes && { changes: changes.marks }) });
  },
  graphPathTo: ({ module, document }, options: GraphOptions, offset: number) =>
    module.graphPathTo(document, options, offset),
  searchGraph: ({ module, document }, words: string, mode: GraphOptions["mode"], first: number, count: number) => ({
    ...module.searchGraph(document, words, mode, first, count),
    words,
  }),
  graphAttributes: ({ module, document }) => module.graphAttributes(document),
  deviceStripes: ({ module, document }, mode: GraphOptions["mode"], firstLine: number, lastLine: number) =>
    module.deviceStripes(document, mode, firstLine, lastLine),
} satisfies QueryTable;
