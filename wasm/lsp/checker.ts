import { type Connection, DiagnosticSeverity, LSPErrorCodes, type ResponseError } from "vscode-languageserver";
import { aboutAll, diagnosticsOf, diagnosticsOfDialectFile } from "./diagnostics.ts";
import { readDialects } from "./dialects.ts";
import type { Session } from "./session.ts";

/** Keeps the editor's diagnostics up to date with its texts, and with the files that define dialects for them. */
export class Checker {
  /** Of the setting `irdl`. */
  paths: readonly string[] = [];
  /** Called when the dialects have changed, and with them all that is known of any text. */
  onDialectsChanged = (): void => {};
  readonly #waiting = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
  ) {}

  /** However many changes come before its turn, the text is read once. */
  async check(uri: string): Promise<void> {
    if (this.#waiting.has(uri)) return;
    this.#waiting.add(uri);
    await this.session.caughtUp();
    this.#waiting.delete(uri);
    this.readDialects();
    const version = this.session.texts.get(uri)?.version;
    if (version === undefined || this.session.isDialectFile(uri)) return;
    const diagnostics = await this.session
      .run(uri, diagnosticsOf)
      .catch(({ code, message }: ResponseError) =>
        code === LSPErrorCodes.ContentModified ? undefined : [aboutAll(DiagnosticSeverity.Error, message)],
      );
    if (diagnostics) void this.connection.sendDiagnostics({ uri, version, diagnostics });
  }

  /** The files are small, so they are read before each check: not every editor tells of a change on disk. */
  readDialects(): void {
    const { connection, session } = this;
    const before = session.dialects;
    const dialects = readDialects(this.paths, session.texts.all());
    for (const fault of dialects.faults)
      if (!before.faults.includes(fault)) connection.window.showWarningMessage(fault);
    session.dialects = dialects;
    const gone = before.files.filter(({ text }) => !dialects.files.some((file) => file.text.uri === text.uri));
    if (dialects.irdl === before.irdl && gone.length === 0) return;

    for (const { text } of gone) void connection.sendDiagnostics({ uri: text.uri, diagnostics: [] });
    for (const file of dialects.files) {
      void session
        .withEngine((module) => diagnosticsOfDialectFile(module, dialects, file))
        .catch(({ message }: Error) => [aboutAll(DiagnosticSeverity.Error, message)])
        .then((diagnostics) => connection.sendDiagnostics({ uri: file.text.uri, diagnostics }));
    }
    for (const uri of session.texts.keys()) void this.check(uri);
    this.onDialectsChanged();
  }
}
