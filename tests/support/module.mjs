import { readFileSync } from "node:fs";
import start from "../../build/module/irpad.js";

/** The WebAssembly module with the queries that only the page asks, which the package does not export. */
export function loadPageModule() {
  const code = readFileSync(new URL("../../dist/irpad.wasm", import.meta.url));
  return start({
    instantiateWasm: (imports, receive) =>
      void WebAssembly.instantiate(code, imports).then(({ instance }) => receive(instance)),
  });
}

/** What `ask` makes of a document, which does not outlive it. */
export function withDocument(module, text, ask) {
  const document = new module.Document(text, { strict: false, syntax: "", irdl: "", origin: { units: 0, lines: 0 } });
  try {
    return ask(document);
  } finally {
    document.delete();
  }
}

export { applyEdits } from "irpad";
