import { useQuery } from "../engine/use-query";
import { type Scene, structureOf, targetsOf } from "./scene";
import { graphOptions } from "./state";
import { type Drawn, useLayout } from "./use-layout";

export function useScene(): Drawn<Scene> {
  return useLayout(useQuery("graphView", [graphOptions.value]), (view) => [
    structureOf(view),
    (drawing) => ({ view, drawing, targets: targetsOf(view, drawing) }),
  ]);
}
