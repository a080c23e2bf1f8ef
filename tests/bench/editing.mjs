// From an edit to its diagnostics, in `irpad lsp` and in MLIR's own language server, through one client.
import { fail, which } from "../../scripts/lib/shell.mjs";
import { IRPAD_LSP, startServer } from "../support/language-client.mjs";
import { row } from "./table.mjs";
import { median } from "./timing.mjs";

const URI = "file:///edited.mlir";
const EDITS = 21;

/** Only of dialects that both servers have. */
function program(functions) {
  const body = (n) => `func.func @f${n}(%a: memref<64xf32>, %scale: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %start = arith.constant ${n}.0 : f32
  %sum = scf.for %i = %c0 to %c64 step %c1 iter_args(%s = %start) -> (f32) {
    %x = memref.load %a[%i] : memref<64xf32>
    %y = arith.mulf %x, %scale : f32
    %t = arith.addf %s, %y : f32
    scf.yield %t : f32
  }
  return %sum : f32
}`;
  return Array.from({ length: functions }, (_, n) => body(n));
}

/** The edits break the last `return` and mend it in turn, so a server that stops at an error reads all the text too. */
async function timeEdits(command, args, text) {
  const server = await startServer(command, args);
  await server.open(URI, text);
  const start = { line: text.split("\n").length - 2, character: "  return %sum".length };
  // A server says whether it takes an edit, or the whole text each time.
  const takesEdits = server.capabilities.textDocumentSync.change === 2;
  const broken = text.replace(/ : f32\n\}$/, "s$&");
  const times = [];
  for (let version = 2; version < 2 + EDITS; version++) {
    const breaks = version % 2 === 0;
    const range = { start, end: { ...start, character: start.character + (breaks ? 0 : 1) } };
    const began = performance.now();
    server.change(URI, version, takesEdits ? { range, text: breaks ? "s" : "" } : { text: breaks ? broken : text });
    const diagnostics = await server.next(URI, version);
    times.push(performance.now() - began);
    const lines = diagnostics.map(({ range }) => range.start.line).join();
    if (lines !== (breaks ? `${start.line}` : "")) throw new Error(`${command} gave ${JSON.stringify(diagnostics)}`);
  }
  await server.stop();
  return median(times);
}

export async function measure() {
  const peer =
    process.env.MLIR_LSP_SERVER ??
    which("mlir-lsp-server-22") ??
    fail("this needs mlir-lsp-server-22 on the PATH, or in $MLIR_LSP_SERVER");
  const text = program(1000).join("\n");
  const ours = await timeEdits(process.execPath, IRPAD_LSP, text);
  const theirs = await timeEdits(peer, ["--log=error"], text);
  row("From an edit to its diagnostics", "irpad", "MLIR's", "ratio");
  row("11,000 ops", `${ours.toFixed(1)} ms`, `${theirs.toFixed(1)} ms`, (ours / theirs).toFixed(2));
  return ours < theirs;
}
