import type { SelectedSharding } from "../../wasm/src/module";
import { view } from "../state/store";
import { Picture } from "./picture";
import { RunPicker } from "./run-picker";
import { chooseValue, devicesSide } from "./subject";

export function ShardingSection({ selected, revision }: { selected: SelectedSharding; revision: number }) {
  const { picture, siblings, runs } = selected;
  function enlarge() {
    devicesSide.value = "tensors";
    view.value = "devices";
  }

  return (
    <section class="inspector-section" aria-label="Sharding">
      <div class="sharding-section-head">
        <h3 class="section-title">Sharding</h3>
        {siblings.length > 0 && (
          <select
            class="field code"
            aria-label="Sharded value"
            value={siblings.findIndex(({ value }) => value === picture.value)}
            onChange={({ currentTarget }) => {
              const sibling = siblings[currentTarget.selectedIndex];
              if (sibling) chooseValue(sibling);
            }}
          >
            {siblings.map(({ name, label }, index) => (
              <option key={index} value={index}>
                {name} {label}
              </option>
            ))}
          </select>
        )}
        {picture.value !== undefined && (
          <button type="button" class="link" title="Show it at full size, in the Devices view" onClick={enlarge}>
            Enlarge
          </button>
        )}
      </div>
      <RunPicker runs={runs} />
      <Picture picture={picture} revision={revision} isCompact />
    </section>
  );
}
