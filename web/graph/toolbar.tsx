import { computed } from "@preact/signals";
import { Segmented } from "../design/segmented";
import { scenario } from "../devices/scenario";
import { analysis } from "../engine/analysis";
import { useQuery } from "../engine/use-query";
import { lessonPlace } from "../state/lesson";
import { deviceMode } from "../state/store";
import { byChange, hasChangeMarks, showsChanges, wantChangeMarks } from "../steps/change-marks";
import { colorAttribute, grouping } from "./look";

const modes = [
  { value: "requested", label: "Requested", title: "The device that each op asks for, or inherits" },
  { value: "assigned", label: "Assigned", title: "The device that the placer gave each op" },
  { value: "effective", label: "Effective", title: "The assigned device, else the requested one" },
] as const;

const hasDevices = computed(() => Boolean(analysis.value?.value.summary.devices));

/** `isDrawn` holds back the list of attributes until the graph itself is there. */
export function Toolbar({ isDrawn }: { isDrawn: boolean }) {
  const known = useQuery("graphAttributes", isDrawn ? [] : undefined).answer?.value ?? [];
  const attributes = [...new Set([...known.slice(0, 500), colorAttribute.value])].filter(Boolean);
  const showsModes = hasDevices.value || scenario.value.place || deviceMode.value !== "effective";
  // Until a lesson comes to devices, these are only words that the student has not met.
  if (lessonPlace.value && !showsModes) return null;
  return (
    <div class="toolbar graph-toolbar">
      {showsModes && (
        <Segmented
          label="Which device"
          options={modes}
          value={deviceMode.value}
          onChange={(mode) => {
            deviceMode.value = mode;
          }}
        />
      )}
      <select
        class="field"
        aria-label="Group by"
        value={grouping.value}
        onChange={({ currentTarget }) => {
          grouping.value = currentTarget.value === "device" ? "device" : "scope";
        }}
      >
        <option value="scope">Group: scope</option>
        <option value="device">Group: device</option>
      </select>
      <select
        class="field"
        aria-label="Colour by"
        value={showsChanges.value ? byChange : colorAttribute.value}
        onChange={({ currentTarget }) => {
          if (hasChangeMarks.value) wantChangeMarks(currentTarget.value === byChange);
          if (currentTarget.value !== byChange) colorAttribute.value = currentTarget.value;
        }}
      >
        <option value="">Colour: device</option>
        {hasChangeMarks.value && <option value={byChange}>Colour: changes</option>}
        <optgroup label="By attribute">
          {attributes.map((key) => (
            <option key={key} value={key}>
              {key}
            </option>
          ))}
        </optgroup>
      </select>
    </div>
  );
}
