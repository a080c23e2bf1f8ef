import { type Answer, query } from "../../engine/client";
import type { QueryArgs, QueryName, QueryResult } from "../../engine/queries";

/** For help that nobody asked for in so many words. If the engine fails there is none; the analysis says why. */
export function askQuietly<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name>,
  abort?: AbortSignal,
): Promise<Answer<QueryResult<Name>> | undefined> {
  return query(name, args, abort).catch(() => undefined);
}
