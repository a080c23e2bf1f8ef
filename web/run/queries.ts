import type { Document, Module, RunLook, RunRequest } from "../../wasm/src/module";
import type { QueryTable, Session } from "../engine/session";

export type RunMove = Parameters<Module["moveInRun"]>[3];

/** A query's first arguments: the document, and the run that its settings ask for. */
function runOf({ document, workspace }: Session, isPatient: boolean): [Document, RunRequest] {
  const { entry = "", args = [] } = workspace.settings;
  return [document, { entry, args: [...args], isPatient }];
}

export const runQueries = {
  runSetup: ({ module, document, workspace }) => module.runSetup(document, workspace.settings.entry ?? ""),
  runReport: (session, isPatient: boolean, look: RunLook) =>
    session.module.reportRun(...runOf(session, isPatient), look),
  runMove: (session, isPatient: boolean, position: number, move: RunMove, offset: number) =>
    session.module.moveInRun(...runOf(session, isPatient), position, move, offset),
  runHints: (session, isPatient: boolean, position: number, from: number, to: number) =>
    session.module.runHints(...runOf(session, isPatient), position, from, to),
  runValuesAt: (session, isPatient: boolean, position: number, offset: number) =>
    session.module.runValuesAt(...runOf(session, isPatient), position, offset),
  runLabels: (session, isPatient: boolean, position: number, offsets: number[]) =>
    session.module.runLabels(...runOf(session, isPatient), position, offsets),
} satisfies QueryTable;
