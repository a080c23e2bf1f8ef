// What is done with a graph, beside looking at it: finding an op, seeing what is around it, and taking it away.

import { IconButton } from "../design/icon";
import { lazy } from "../design/lazy";
import { Menu, MenuItem } from "../design/menu";
import { ways } from "../export/ways";
import { maxDepth, neighbourhoodDepth, searchRequests } from "./look";
import { openSearch } from "./type-ahead";

const firstDepth = 2;

const SearchPanel = lazy("The search", async () => (await import("./search")).Search);

function setDepth(depth: number): void {
  neighbourhoodDepth.value = depth;
}

/** The first buttons of the rail beside the canvas. */
export function Tools() {
  return (
    <div class="graph-buttons">
      <IconButton
        icon="search"
        label="Find an op"
        pressed={searchRequests.value > 0}
        onClick={() => {
          if (searchRequests.value > 0) searchRequests.value = 0;
          else openSearch();
        }}
      />
      <IconButton
        icon="neighbourhood"
        label="Show only the neighbourhood of the selected op"
        pressed={neighbourhoodDepth.value > 0}
        onClick={() => setDepth(neighbourhoodDepth.value > 0 ? 0 : firstDepth)}
      />
      <ExportMenu />
    </div>
  );
}

export function ExportMenu() {
  return (
    <Menu label="Export" icon="save">
      {ways.map(({ label, detail, run }) => (
        <MenuItem key={label} label={label} detail={detail} onSelect={run} />
      ))}
    </Menu>
  );
}

/** The bars above the canvas, of the tools that are in use. */
export function ToolBars({ isNeighbourhood }: { isNeighbourhood: boolean }) {
  const depth = neighbourhoodDepth.value;
  return (
    <>
      {searchRequests.value > 0 && <SearchPanel />}
      {depth > 0 && (
        <div class="toolbar graph-around">
          <span class="truncate spacer">{isNeighbourhood ? "Neighbourhood" : "Select an op"}</span>
          <label>
            Depth
            <input
              type="range"
              min={1}
              max={maxDepth}
              value={depth}
              onInput={({ currentTarget }) => setDepth(currentTarget.valueAsNumber)}
            />
          </label>
          <span class="graph-count" aria-hidden="true">
            {depth}
          </span>
          <button type="button" class="button outlined small" onClick={() => setDepth(0)}>
            Whole graph
          </button>
        </div>
      )}
    </>
  );
}
