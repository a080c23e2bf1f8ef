import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";

export const IRPAD_LSP = [fileURLToPath(new URL("../../dist/cli.js", import.meta.url)), "lsp", "--stdio"];

/** An editor's side of the protocol. `initial` is added to the parameters of `initialize`. */
export async function startServer(command, args, initial = {}) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  const published = [];
  const messages = [];
  let wake = () => {};
  connection.onNotification("textDocument/publishDiagnostics", (params) => wake(published.push(params)));
  connection.onRequest("window/showMessageRequest", ({ message }) => void messages.push(message));
  connection.listen();
  const { capabilities } = await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    capabilities: {},
    ...initial,
  });
  await connection.sendNotification("initialized", {});

  /** The next diagnostics of `uri` from now on, and of `version` if that is given. */
  async function next(uri, version) {
    for (let at = published.length; ; at++) {
      if (at === published.length)
        await new Promise((resolve) => {
          wake = resolve;
        });
      const found = published[at];
      if (found.uri === uri && (version === undefined || found.version === version)) return found.diagnostics;
    }
  }

  const notify = (method, params) => void connection.sendNotification(method, params);
  return {
    capabilities,
    published,
    messages,
    next,
    notify,
    ask: (method, uri, params) =>
      connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params }),
    open(uri, text, languageId = "mlir") {
      notify("textDocument/didOpen", { textDocument: { uri, languageId, version: 1, text } });
      return next(uri, 1);
    },
    change: (uri, version, change) =>
      notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [change] }),
    /** Gives the exit code. */
    async stop() {
      await connection.sendRequest("shutdown");
      notify("exit");
      const [code] = await once(child, "exit");
      connection.dispose();
      return code;
    },
  };
}
