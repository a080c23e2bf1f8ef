import type { DiagnosticRecord } from "../../wasm/src/module";
import type { Diagnostic } from "../../wasm/src/types";
import type { QueryTable } from "./session";

export const documentQueries = {
  analyse: ({ module, document }) => ({
    problems: document.diagnostics() as (DiagnosticRecord & Pick<Diagnostic, "severity">)[],
    summary: {
      ...document.summary(),
      devices: module.deviceSummary(document).filter((device) => device.effective + device.arguments > 0).length,
    },
  }),

  /** Nothing, if printing would lose part of the text. */
  print({ document }, generic: boolean) {
    const { isFullyRead, hasLocations } = document.summary();
    return isFullyRead ? document.print({ generic, locations: hasLocations }) : undefined;
  },
} satisfies QueryTable;
