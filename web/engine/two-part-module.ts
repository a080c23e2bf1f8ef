// The page's WebAssembly comes in two parts (scripts/lib/split-module.mjs). The first calls the second through its
// table, where a placeholder stands for each function until the second part has put its own there.
import { fromUrl } from "../../wasm/src/module";
import { asset } from "../design/asset";

let first: WebAssembly.Instance | undefined;
/** A development build is not split. */
let isWhole = true;

function addRest(rest: WebAssembly.Module): void {
  if (isWhole || !first) return;
  new WebAssembly.Instance(rest, { primary: first.exports });
  isWhole = true;
}

/** The engine is in the middle of a call, so this has to block. Only the worker waits. */
function addRestNow(): void {
  const request = new XMLHttpRequest();
  request.open("GET", asset("irpad.rest.wasm"), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    addRest(new WebAssembly.Module(request.response));
  } catch (cause) {
    // Of an error's class, only its name gets out of the worker.
    throw Object.assign(new Error("a part of the engine could not be downloaded", { cause }), { name: "NetworkError" });
  }
}

function placeholderFor(index: number) {
  isWhole = false;
  return (...args: unknown[]) => {
    if (!isWhole) addRestNow();
    return (first?.exports.__indirect_function_table as WebAssembly.Table | undefined)?.get(index)(...args);
  };
}

export async function instantiateFirstPart(imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
  const placeholder = new Proxy({}, { get: (_, index) => placeholderFor(Number(index)) });
  first = await fromUrl(asset("irpad.wasm"))({ ...imports, placeholder });
  return first;
}

/** Gets the second part before it is needed. */
export async function loadRest(): Promise<void> {
  if (!isWhole) addRest(await WebAssembly.compileStreaming(fetch(asset("irpad.rest.wasm"))));
}
