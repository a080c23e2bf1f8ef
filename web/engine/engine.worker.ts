import { expose } from "comlink";
import { loadModule } from "../../wasm/src/module";
import type { Parts } from "./parts";
import { type QueryName, queries } from "./queries";
import { type Session, sessionOf } from "./session";
import { type Update, Workspace } from "./workspace";

let workspace: Workspace;

const engine = {
  async load({ code, tables }: Parts): Promise<void> {
    const module = await loadModule((imports) => WebAssembly.instantiate(code, imports));
    for (const [name, text] of tables) module.addOpTable(name, text);
    workspace = new Workspace(module);
  },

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
