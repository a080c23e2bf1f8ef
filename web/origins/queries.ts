import type { SourceLine } from "../../wasm/src/module";
import type { QueryTable } from "../engine/session";

export const originQueries = {
  callStackAt: ({ module, document }, offset: number) => module.callStackAt(document, offset),
  tallyLines: ({ module, document }, name: string) => ({ ...module.tallyLines(document, name), name }),
  opsFromLine: ({ module, document }, line: SourceLine, limit: number) => module.opsFromLine(document, line, limit),
} satisfies QueryTable;
