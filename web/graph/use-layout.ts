import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../design/format";
import { retryAnalysis } from "../engine/analysis";
import type { QueryState } from "../engine/use-query";
import { source } from "../state/store";
import type { Drawing, Structure } from "./layout/structure";
import { layOut } from "./layout-client";

/** Of the text that a scene shows. */
interface Stamp {
  readonly revision: number;
  readonly generation: number;
}

export interface Drawn<S> {
  readonly scene?: S;
  readonly error?: string;
  readonly retry: () => void;
}

/**
 * Lays out each answer of a query. `plan` gives its structure, and how to make a scene of the drawing. The latest scene
 * of this document stays while the next is worked out.
 */
export function useLayout<T, S>(
  { answer, error }: QueryState<T>,
  plan: (value: T) => [Structure, (drawing: Drawing) => S],
): Drawn<S & Stamp> {
  const [drawn, setDrawn] = useState<Omit<Drawn<S & Stamp>, "retry">>({});
  const [attempts, setAttempts] = useState(0);

  useEffect(() => {
    if (!answer) return;
    const { value, revision, generation } = answer;
    const [structure, sceneOf] = plan(value);
    const abort = new AbortController();
    layOut(structure, abort.signal).then(
      (drawing) => drawing && setDrawn({ scene: { ...sceneOf(drawing), revision, generation } }),
      (failure: unknown) => setDrawn({ error: messageOf(failure) }),
    );
    return () => abort.abort();
  }, [answer, attempts]);

  return {
    scene: drawn.scene?.generation === source.peek().generation ? drawn.scene : undefined,
    error: error ?? drawn.error,
    retry: error ? retryAnalysis : () => setAttempts(attempts + 1),
  };
}
