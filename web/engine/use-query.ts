import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../design/format";
import { source } from "../state/store";
import { analysis } from "./analysis";
import { type Answer, mainClient } from "./client";
import type { QueryArgs, QueryName, QueryResult } from "./queries";

export interface QueryState<T> {
  /** The latest answer. It stays while the next is computed, so views do not flicker, but not into another document. */
  readonly answer?: Answer<T>;
  /** Why the latest attempt failed. */
  readonly error?: string;
}

/**
 * Asks again whenever the text has been analysed anew or `args` change (they are compared as JSON); asks nothing
 * while `args` is undefined.
 */
export function useQuery<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | undefined,
  client = mainClient,
): QueryState<QueryResult<Name>> {
  const [state, setState] = useState<QueryState<QueryResult<Name>>>({});
  const analysed = analysis.value;

  useEffect(() => {
    if (!args) return setState({});
    if (analysed?.revision !== source.peek().revision) return;
    const abort = new AbortController();
    client.query(name, args, abort.signal).then(
      (answer) => answer && setState({ answer }),
      (error: unknown) => setState({ error: messageOf(error) }),
    );
    return () => abort.abort();
  }, [name, JSON.stringify(args), analysed]);

  return args && analysed && (!state.answer || state.answer.generation === analysed.generation) ? state : {};
}
