import { useEffect, useState } from "preact/hooks";
import type { BlockBox, BlockGraph } from "../../../wasm/src/module";
import { messageOf } from "../../design/format";
import { retryAnalysis } from "../../engine/analysis";
import { useQuery } from "../../engine/use-query";
import { source } from "../../state/store";
import type { Rect } from "../layout/structure";
import { layOut } from "../layout-client";
import type { Framed, Spot } from "../use-camera";
import { type BranchParts, structureOf } from "./structure";

export interface BlockTarget extends Spot {
  readonly block: BlockBox;
  readonly index: number;
}

export interface BlockScene extends Framed {
  readonly graph: BlockGraph;
  /** By branch. */
  readonly parts: readonly BranchParts[];
  readonly targets: readonly BlockTarget[];
  /** Of the text that it shows. */
  readonly revision: number;
}

/** The latest scene of one region. It stays while the next is worked out. */
export function useBlockScene(region: number): { scene?: BlockScene; error?: string; retry: () => void } {
  const { answer, error } = useQuery("blockGraph", [region]);
  const [drawn, setDrawn] = useState<{ scene?: BlockScene; error?: string }>({});
  const [attempts, setAttempts] = useState(0);

  useEffect(() => {
    if (!answer) return;
    const { value: graph, revision, generation } = answer;
    const { structure, parts } = structureOf(graph);
    const abort = new AbortController();
    layOut(structure, abort.signal).then(
      (drawing) => {
        if (!drawing) return;
        const targets = graph.blocks.map((block, index) => ({
          id: `${index}`,
          rect: drawing.boxes[index] as Rect,
          block,
          index,
        }));
        setDrawn({ scene: { graph, parts, drawing, targets, revision, generation } });
      },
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
