import { useEffect, useState } from "preact/hooks";
import { lazy } from "../design/lazy";
import { analysis } from "../engine/analysis";
import { reportDrawn } from "../state/first-look";
import { Canvas, type Overlay } from "./canvas";
import { Legend } from "./legend";
import { flow } from "./look";
import { graphOptions, showOverview } from "./state";
import { Toolbar } from "./toolbar";
import { ToolBars } from "./tools";
import { useScene } from "./use-scene";

const WhatIfBar = lazy("The what-if", async () => (await import("./what-if-bar")).WhatIfBar);
const BlockView = lazy("The control-flow graph", async () => (await import("./blocks/block-view")).BlockView);

/** With an `overlay`, it always draws the data flow. */
export function GraphView({ overlay }: { overlay?: Overlay }) {
  const dataFlow = <DataFlow overlay={overlay} />;
  return flow.value === "control" && !overlay ? <BlockView fallback={dataFlow} hasSwitch /> : dataFlow;
}

function DataFlow({ overlay }: { overlay?: Overlay }) {
  const { scene, error, retry } = useScene();
  const shades = scene?.view.shades ?? [];
  // By name, so that it lapses when its device or value is gone. The empty name is for ops that have none.
  const [spotlightName, setSpotlightName] = useState<string>();
  const found = shades.findIndex(({ name }) => name === spotlightName);
  const spotlight = found >= 0 || (spotlightName === "" && scene?.view.unshaded) ? found : undefined;
  useEffect(() => {
    if (scene) reportDrawn();
  }, [scene]);

  return (
    <>
      <Toolbar view={scene?.view} />
      {graphOptions.value.scenario.place && <WhatIfBar />}
      <ToolBars isNeighbourhood={scene?.view.isNeighbourhood ?? false} />
      {error ? (
        <div class="empty" role="alert">
          <p>The graph could not be drawn: {error}</p>
          <button type="button" class="button outlined" onClick={retry}>
            Try again
          </button>
          {graphOptions.value.opened.length > 0 && (
            <button type="button" class="button outlined" onClick={showOverview}>
              Back to the overview
            </button>
          )}
        </div>
      ) : !scene ? (
        <p class="empty graph-waiting">Drawing…</p>
      ) : scene.targets.length === 0 ? (
        <Nothing />
      ) : (
        <>
          <Canvas scene={scene} spotlight={spotlight} overlay={overlay} />
          <Legend
            view={scene.view}
            revision={scene.revision}
            spotlight={spotlight}
            onSpotlight={(shade) => setSpotlightName(shade === undefined ? undefined : (shades[shade]?.name ?? ""))}
          />
        </>
      )}
    </>
  );
}

function Nothing() {
  const cause = analysis.value?.value.problems.find(({ severity }) => severity === "error")?.message;
  return (
    <div class="empty">
      <strong>{cause ? "No op could be read" : "No ops to draw yet"}</strong>
      <p>
        {cause
          ? `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`
          : "Type or paste IR in the editor, drop a file on the page, or pick one of the examples."}
      </p>
    </div>
  );
}
