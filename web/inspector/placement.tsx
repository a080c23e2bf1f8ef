import type { FieldView } from "../../wasm/src/module";
import { deviceColor } from "../design/device-colors";
import type { Changer } from "./changes";
import { Link } from "./parts";
import { TextField } from "./text-field";

const labels: Record<FieldView["field"], string> = {
  name: "Name",
  requestedDevice: "Requested device",
  assignedDevice: "Assigned device",
  cluster: "TPU cluster",
};

export function Placement({ fields, revision, change }: { fields: FieldView[]; revision: number; change: Changer }) {
  return (
    <div class="inspector-section placement">
      {fields.map(({ field, value, color, inheritedFrom, inheritedValue, suggestions }) => (
        <div key={field}>
          <p class="section-title">{labels[field]}</p>
          <TextField
            label={labels[field]}
            value={value}
            revision={revision}
            placeholder={inheritedValue || "none"}
            suggestions={suggestions}
            mark={color !== undefined && <span class="swatch" style={{ background: deviceColor(color) }} />}
            onCommit={(text) => change({ field, text: text.trim() })}
          />
          {inheritedFrom && (
            <p class="inherited">
              Inherited from <Link to={inheritedFrom} />
            </p>
          )}
        </div>
      ))}
    </div>
  );
}
