// What the page asks of the engine until it shows a first graph. The build runs this, and whatever code it never
// reaches goes into the part of the WebAssembly that is downloaded later.
import { type Instantiate, loadModule } from "../../wasm/src/module";
import { queries } from "./queries";
import { sessionOf } from "./session";
import { Workspace } from "./workspace";

export async function rehearse(instantiate: Instantiate, texts: readonly string[]): Promise<void> {
  const workspace = new Workspace(await loadModule(instantiate));
  for (const [index, insert] of texts.entries()) {
    const edit = { from: 0, to: texts[index - 1]?.length ?? 0, insert };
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
  }
}
