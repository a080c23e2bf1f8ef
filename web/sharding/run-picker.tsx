import { chosenRun } from "./subject";

/** A function's values may be split in another way at each call, and a constant at each use. */
export function RunPicker({ runs }: { runs: readonly string[] }) {
  if (runs.length === 0) return null;
  return (
    <select
      class="field sharding-run"
      aria-label="Call or use"
      title="This value is not split alike in all of them"
      value={chosenRun.value < runs.length ? chosenRun.value : 0}
      onChange={({ currentTarget }) => {
        chosenRun.value = currentTarget.selectedIndex;
      }}
    >
      {runs.map((label, index) => (
        <option key={index} value={index}>
          {label}
        </option>
      ))}
    </select>
  );
}
