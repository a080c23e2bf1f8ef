import type { Workspace } from "../../wasm/editing/workspace";
import type { Document, Module } from "../../wasm/src/module";

/** What a query is given in the worker. The document lives until the next revision: never keep it, never dispose it. */
export interface Session {
  readonly module: Module;
  /** The text, or the open step of a log. Its offsets and lines are always those of the whole text. */
  readonly document: Document;
  /** For the few queries that deal with steps, comparisons and the results of passes. */
  readonly workspace: Workspace;
}

export const sessionOf = (workspace: Workspace): Session => ({
  module: workspace.module,
  document: workspace.document,
  workspace,
});

/** A feature's queries, by name. Arguments and results cross to the page by structured clone, so they are plain data. */
export type QueryTable = Record<string, (session: Session, ...args: never[]) => unknown>;
