// What the page asks of the engine until it shows a first graph. The build runs this, and whatever code it never
// reaches is left out of the modules that the page starts on.

import { Workspace } from "../../wasm/editing/workspace";
import { type Instantiate, loadModule } from "../../wasm/src/module";
import type { Parts } from "./parts";
import { queries } from "./queries";
import { sessionOf } from "./session";

export { vocabularyOf } from "./vocabulary";

export async function rehearse(instantiate: Instantiate, texts: string[], tables: Parts["tables"]): Promise<void> {
  const module = await loadModule(instantiate);
  for (const [name, table] of tables) module.addOpTable(name, table);
  for (const text of texts) showFirstGraph(new Workspace(module), text);
}

function showFirstGraph(workspace: Workspace, text: string): void {
  const edit = { from: 0, to: 0, insert: text };
  workspace.update({ edit, settings: {}, cursor: 0, passStep: undefined });
  const session = sessionOf(workspace);
  queries.analyse(session);
  queries.deviceStripes(session, "effective", 1, 100);
  queries.graphView(session, {
    mode: "effective",
    grouping: "scope",
    colorBy: "",
    opened: [],
    closed: [],
    depth: 0,
    middle: 0,
    scenario: { place: false, devices: [], soft: false, cpuOnly: [] },
  });
  queries.graphAttributes(session);
  // A move of the pointer has the editor ask these, perhaps before the graph.
  queries.foldableRanges(session);
  queries.inlayHints(session, 0, text.length);
}
