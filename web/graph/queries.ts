import type { GraphOptions, Scenario } from "../../wasm/src/module";
import type { QueryTable } from "../engine/session";
import { byChange } from "../steps/by-change";

/** The graph is of `workspace.drawn`, which in the Passes view is the result of a pass. The stripes are of the text. */
export const graphQueries = {
  graphView: ({ module, workspace }, options: GraphOptions) => {
    const changes = options.colorBy === byChange ? workspace.drawnChanges : undefined;
    return module.graphView(workspace.drawn, { ...options, ...(changes && { changes: changes.marks }) });
  },
  graphPathTo: ({ module, workspace }, options: GraphOptions, offset: number) =>
    module.graphPathTo(workspace.drawn, options, offset),
  searchGraph: (
    { module, workspace },
    words: string,
    mode: GraphOptions["mode"],
    first: number,
    count: number,
    scenario: Scenario,
  ) => ({
    ...module.searchGraph(workspace.drawn, words, mode, first, count, scenario),
    words,
  }),
  blockGraph: ({ module, document, workspace }, region: number) =>
    module.blockGraph(workspace.drawn, region, workspace.drawn !== document),
  blockPlaceAt: ({ module, workspace }, offset: number) => module.blockPlaceAt(workspace.drawn, offset),
  graphAttributes: ({ module, workspace }) => module.graphAttributes(workspace.drawn),
  deviceStripes: ({ module, document }, mode: GraphOptions["mode"], firstLine: number, lastLine: number) =>
    module.deviceStripes(document, mode, firstLine, lastLine),
} satisfies QueryTable;
