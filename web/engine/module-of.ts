import { loadModule, type Module } from "../../wasm/src/module";
import type { Parts } from "./parts";

/** In a worker: a new module, from the parts that the page has. */
export async function moduleOf({ code, tables }: Parts): Promise<Module> {
  const module = await loadModule((imports) => WebAssembly.instantiate(code, imports));
  for (const [name, text] of tables) module.addOpTable(name, text);
  return module;
}
