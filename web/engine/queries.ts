// Every question the page can ask about the text. This file runs in the worker; the page imports only its types.
// A feature adds its own with one line: a `queries.ts` in its folder that exports an object `satisfies QueryTable`.

import { attributeQueries } from "../attributes/queries";
import { costQueries } from "../costs/queries";
import { deviceQueries } from "../devices/queries";
import { dialectQueries } from "../dialect/queries";
import { intelligenceQueries } from "../editor/intelligence/queries";
import { graphQueries } from "../graph/queries";
import { inspectorQueries } from "../inspector/queries";
import { lessonQueries } from "../lessons/queries";
import { originQueries } from "../origins/queries";
import { passQueries } from "../passes/queries";
import { runQueries } from "../run/queries";
import { shardingQueries } from "../sharding/queries";
import { stepQueries } from "../steps/queries";
import { documentQueries } from "./document-queries";
import type { Session } from "./session";

export const queries = {
  ...documentQueries,
  ...stepQueries,
  ...passQueries,
  ...graphQueries,
  ...deviceQueries,
  ...inspectorQueries,
  ...intelligenceQueries,
  ...attributeQueries,
  ...lessonQueries,
  ...shardingQueries,
  ...costQueries,
  ...dialectQueries,
  ...originQueries,
  ...runQueries,
};

type Queries = typeof queries;
export type QueryName = keyof Queries;
export type QueryArgs<Name extends QueryName> = Queries[Name] extends (session: Session, ...args: infer Args) => unknown
  ? Args
  : never;
export type QueryResult<Name extends QueryName> = ReturnType<Queries[Name]>;
