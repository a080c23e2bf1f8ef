import type { BlockBox, BlockGraph } from "../../../wasm/src/module";
import { useQuery } from "../../engine/use-query";
import type { Rect } from "../layout/structure";
import type { Framed, Spot } from "../use-camera";
import { type Drawn, useLayout } from "../use-layout";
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

export function useBlockScene(region: number): Drawn<BlockScene> {
  return useLayout(useQuery("blockGraph", [region]), (graph) => {
    const { structure, parts } = structureOf(graph);
    const targetsIn = (rects: readonly Rect[]) =>
      graph.blocks.map((block, index) => ({ id: `${index}`, rect: rects[index] as Rect, block, index }));
    return [structure, (drawing) => ({ graph, parts, drawing, targets: targetsIn(drawing.boxes) })];
  });
}
