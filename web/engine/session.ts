import type { Document, Module } from "../../wasm/src/module";

/** What a query is given in the worker. The document lives until the next revision: never keep it, never dispose it. */
export interface Session {
  readonly module: Module;
  readonly document: Document;
}

/** A feature's queries, by name. Arguments and results cross to the page by structured clone, so they are plain data. */
export type QueryTable = Record<string, (session: Session, ...args: never[]) => unknown>;
