import type { ComponentChildren } from "preact";
import type { Mention, StepRecord, SurveyedDevice } from "../../wasm/src/module";
import { deviceColor } from "../design/device-colors";
import { select } from "../state/actions";
import { MoreItems } from "./lists";

export function Card({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    <section class="devices-card" aria-label={title}>
      <div class="devices-card-head">
        <h2>{title}</h2>
        {aside && <p class="muted">{aside}</p>}
      </div>
      {children}
    </section>
  );
}

/** Lets a long name break after its slashes. */
const breakable = (name: string) => name.split(/(?<=.\/)/).flatMap((part, index) => [index > 0 && <wbr />, part]);

export function OpLink({ op }: { op: Mention }) {
  const follow = () => select(op.from, "devices");
  return (
    // biome-ignore lint/a11y/useSemanticElements: it has no address, and a button would not wrap with its sentence
    <span
      class="devices-op"
      role="link"
      tabIndex={0}
      title={`${op.kind || "Argument"}, line ${op.line}`}
      onClick={follow}
      onKeyDown={({ key }) => key === "Enter" && follow()}
    >
      {breakable(op.label)}
    </span>
  );
}

export function OpChips({ ops, total }: { ops: readonly Mention[]; total: number }) {
  return (
    <ul class="devices-chips">
      {ops.map((op) => (
        <li key={op.from}>
          <button type="button" title={`${op.kind}, line ${op.line}`} onClick={() => select(op.from, "devices")}>
            <span class="truncate">{op.label}</span>
            {op.kind !== op.label && <span class="muted">{op.kind}</span>}
          </button>
        </li>
      ))}
      <MoreItems shown={ops.length} total={total} />
    </ul>
  );
}

export function DeviceTag({ device }: { device: SurveyedDevice }) {
  return (
    <span class="devices-tag" title={device.name}>
      <span class="swatch" style={{ background: deviceColor(device.color) }} />
      {breakable(device.label)}
    </span>
  );
}

/** By its short label if it is one of `devices`, else as it is spelled. */
export function DeviceNamed({ name, devices }: { name: string; devices: readonly SurveyedDevice[] }) {
  const device = devices.find((candidate) => candidate.name === name);
  return device ? <DeviceTag device={device} /> : <code class="devices-name">{breakable(name)}</code>;
}

export function Steps({ steps, devices }: { steps: readonly StepRecord[]; devices: readonly SurveyedDevice[] }) {
  return (
    <ol class="devices-steps">
      {steps.map(({ subject, text, object, device }, index) => (
        <li key={index}>
          {subject && (subject.from === steps[index - 1]?.subject?.from ? "It" : <OpLink op={subject} />)} {text}{" "}
          {object && <OpLink op={object} />}
          {device && <DeviceNamed name={device} devices={devices} />}
        </li>
      ))}
    </ol>
  );
}
