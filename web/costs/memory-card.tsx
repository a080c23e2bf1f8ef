// What a device holds while the program runs.
import "./costs.css";
import { useState } from "preact/hooks";
import { describeBytes, memoryCaveat } from "../../wasm/src/costs";
import type { HeldTensor, MemoryPoint, MemorySurvey } from "../../wasm/src/module";
import { formatBytes, formatNumber } from "../design/format";
import { useQuery } from "../engine/use-query";
import { select } from "../state/actions";
import { barOf, Omissions } from "./parts";

export function MemoryCard() {
  const [device, setDevice] = useState(0);
  const survey = useQuery("memory", [device]).answer?.value;
  if (!survey || (survey.peakBytes === 0 && survey.devices.length < 2)) return null;
  const { devices, argumentBytes, donatedBytes, peakBytes, peakLine, largest, whole, wholeCount, omissions } = survey;

  return (
    <section class="devices-card" aria-label="Memory">
      <div class="costs-head">
        <h2>Memory on a device</h2>
        {devices.length > 1 && (
          <select
            class="field"
            aria-label="Memory of"
            value={Math.min(device, devices.length - 1)}
            onChange={({ currentTarget }) => setDevice(currentTarget.selectedIndex)}
          >
            {devices.map((name, index) => (
              <option key={name} value={index}>
                {name || "no device named"}
              </option>
            ))}
          </select>
        )}
      </div>
      <p>
        A peak of <b>{describeBytes(peakBytes, omissions.length > 0)}</b> on line {peakLine}.
        {argumentBytes > 0 && ` The arguments take ${formatBytes(argumentBytes)}`}
        {donatedBytes > 0 ? `, of which ${formatBytes(donatedBytes)} is donated.` : argumentBytes > 0 && "."}
      </p>
      <Omissions of={survey} />
      {survey.timeline.length > 1 && <Timeline survey={survey} />}
      <p class="devices-note">{memoryCaveat(survey)}</p>
      <Tensors title="The largest at the peak" tensors={largest} />
      <Tensors title={`Whole on every device (${formatNumber(wholeCount)})`} tensors={whole} />
    </section>
  );
}

function Timeline({ survey: { timeline, peakBytes, argumentBytes } }: { survey: MemorySurvey }) {
  const peak = timeline.findIndex(({ bytes }) => bytes === peakBytes);
  const [pointed, setPointed] = useState<number>();
  const at = Math.min(pointed ?? Math.max(peak, 0), timeline.length - 1);
  const point = timeline[at] as MemoryPoint;
  const yOf = (bytes: number) => 100 - (96 * bytes) / (peakBytes || 1);
  const outline = timeline.map(({ bytes }, step) => `V${yOf(bytes).toFixed(1)}H${step + 1}`).join("");
  const reading = `${formatBytes(point.bytes)} on line ${point.line}`;

  return (
    <figure class="costs-timeline">
      <div>
        <svg viewBox={`0 0 ${timeline.length} 100`} preserveAspectRatio="none" aria-hidden="true">
          <path class="live" d={`M0 100${outline}V100`} />
          {argumentBytes > 0 && <path class="arguments" d={`M0 ${yOf(argumentBytes)}H${timeline.length}`} />}
          <path class="cursor" d={`M${at + 0.5} 0V100`} />
        </svg>
        <input
          type="range"
          aria-label="Step of the program"
          aria-valuetext={reading}
          max={timeline.length - 1}
          value={at}
          onInput={({ currentTarget: { valueAsNumber } }) => {
            setPointed(valueAsNumber);
            select(timeline[valueAsNumber]?.offset ?? 0, "memory");
          }}
        />
      </div>
      <figcaption class="devices-note">
        Live bytes from the first op to the last: {reading}.{argumentBytes > 0 && " The dashes mark the arguments."}
      </figcaption>
    </figure>
  );
}

function Tensors({ title, tensors }: { title: string; tensors: readonly HeldTensor[] }) {
  if (tensors.length === 0) return null;
  return (
    <div>
      <h3 class="section-title">{title}</h3>
      <ul class="costs-list" aria-label={title}>
        {tensors.map(({ name, detail, bytes, line, offset }, index) => (
          <li key={index}>
            <button
              type="button"
              class="costs-row"
              style={barOf(bytes, tensors[0]?.bytes ?? 0)}
              onClick={() => select(offset, "memory")}
            >
              <span>
                <code>{name}</code>{" "}
                <span class="muted">
                  {detail} · line {line}
                </span>
              </span>
              <span class="costs-bytes">{formatBytes(bytes)}</span>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
