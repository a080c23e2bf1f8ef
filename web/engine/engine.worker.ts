import { expose } from "comlink";
import { loadModule } from "../../wasm/src/module";
import { type QueryName, queries } from "./queries";
import { type Session, sessionOf } from "./session";
import { instantiateFirstPart, loadRest } from "./two-part-module";
import { type Update, Workspace } from "./workspace";

let workspace: Workspace;

const engine = {
  async load(): Promise<void> {
    workspace = new Workspace(await loadModule(instantiateFirstPart));
  },

  loadRest,

  ping(): void {},

  open(update: Update): void {
    workspace.update(update);
  },

  run(name: QueryName, args: unknown[]): unknown {
    return (queries[name] as (session: Session, ...args: unknown[]) => unknown)(sessionOf(workspace), ...args);
  },
};

export type Engine = typeof engine;

expose(engine);
