import "./blocks.lazy.css";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { BlockGraph, BlockPlace } from "../../../wasm/src/module";
import { Failure } from "../../design/failure";
import { count } from "../../design/format";
import { useQuery } from "../../engine/use-query";
import { reportDrawn } from "../../state/first-look";
import { selection } from "../../state/store";
import { FlowSwitch } from "../toolbar";
import { BlockCanvas, origin } from "./block-canvas";
import { useBlockScene } from "./use-block-scene";

/** Which of the document's regions is shown. It outlives the view. */
const chosenRegion = signal(0);

interface Props {
  /** The offset of the op that a run has come to. Its block is marked, and kept in view. */
  current?: number | undefined;
  /** What is shown for IR that has no branches. */
  fallback: ComponentChildren;
  /** Whether its toolbar leads back to the data flow. */
  hasSwitch?: boolean;
}

/** The place of an offset. When that is in another region, the view turns to it. */
function usePlace(offset: number | undefined, isFollowed: boolean): BlockPlace | undefined {
  const place = useQuery("blockPlaceAt", offset === undefined ? undefined : [offset]).answer?.value;
  useEffect(() => {
    if (isFollowed && place && place.region >= 0) chosenRegion.value = place.region;
  }, [place?.region, place?.block]);
  return place;
}

/** The control-flow graph of one region of what the graph shows: the text, or a step of the Passes view. */
export function BlockView({ current, fallback, hasSwitch }: Props) {
  const { scene, error, retry } = useBlockScene(chosenRegion.value);
  const selected = usePlace(selection.value?.offset, selection.value?.origin !== origin);
  const running = usePlace(current, true);
  useEffect(() => {
    if (scene?.targets.length) reportDrawn();
  }, [scene]);

  if (scene?.graph.regions.length === 0) return <>{fallback}</>;
  const choice = scene && scene.graph.regions.length > 1 && <RegionChoice graph={scene.graph} />;
  const here = (place: BlockPlace | undefined) => (place?.region === scene?.graph.region ? place : undefined);
  return (
    <>
      {(hasSwitch || choice) && (
        <div class="toolbar graph-toolbar">
          {hasSwitch && <FlowSwitch />}
          {choice}
        </div>
      )}
      {error ? (
        <Failure onRetry={retry}>The blocks could not be drawn: {error}</Failure>
      ) : !scene ? (
        <p class="empty graph-waiting">Drawing…</p>
      ) : scene.targets.length === 0 ? (
        <div class="empty">
          <strong>{scene.graph.regions[scene.graph.region]} is too large to draw</strong>
          <p>
            It has {count(scene.graph.blockCount, "block")} and {count(scene.graph.branchCount, "edge")}. This view
            draws up to 1,000 blocks and 2,000 edges.
          </p>
        </div>
      ) : (
        <BlockCanvas scene={scene} selected={here(selected)} running={here(running)} />
      )}
    </>
  );
}

function RegionChoice({ graph: { regions, region } }: { graph: BlockGraph }) {
  return (
    <select
      class="field"
      aria-label="Which function"
      value={region}
      onChange={({ currentTarget }) => {
        chosenRegion.value = currentTarget.selectedIndex;
      }}
    >
      {regions.map((title, index) => (
        <option key={index} value={index}>
          {title}
        </option>
      ))}
    </select>
  );
}
