// Why a value is split as it is, and where propagation stops.
import "./sharding.css";
import type { ShardingReason, ShardingStep, ShardingStops } from "../../wasm/src/module";
import { count } from "../design/format";
import { MoreItems } from "../devices/lists";
import { reveal } from "../state/actions";

function Step({ step: { text, range, line } }: { step: ShardingStep }) {
  if (line === 0) return <span class="muted">{text}</span>;
  return (
    <button type="button" class="link" title="Show it in the text" onClick={() => reveal(range, "sharding")}>
      {text} <span class="muted">line {line}</span>
    </button>
  );
}

export function Reasons({ reasons }: { reasons: readonly ShardingReason[] }) {
  return (
    <ul class="sharding-reasons" aria-label="Why">
      {reasons.map(({ sentence, steps }) => (
        <li key={sentence}>
          {steps.length === 0 ? (
            sentence
          ) : (
            <details>
              <summary>{sentence}</summary>
              <ol>
                {steps.map((step, index) => (
                  <li key={index}>
                    <Step step={step} />
                  </li>
                ))}
              </ol>
            </details>
          )}
        </li>
      ))}
    </ul>
  );
}

export function UnknownSection({ reason }: { reason: ShardingReason }) {
  return (
    <section class="inspector-section" aria-label="Sharding">
      <h3 class="section-title">Sharding</h3>
      <Reasons reasons={[reason]} />
    </section>
  );
}

export function Stops({ stops }: { stops: ShardingStops }) {
  return (
    <section class="devices-card" aria-label="Where propagation stops">
      <h2>Not propagated</h2>
      <p class="devices-note">
        Propagation stops at {count(stops.count, "op")}. A compiler may split the values there further.
      </p>
      <ul class="sharding-list">
        {stops.listed.map(({ text, range, line }) => (
          <li key={range.from}>
            <button type="button" onClick={() => reveal(range, "sharding")}>
              <span>{text}</span>
              <span class="muted sharding-list-note">line {line}</span>
            </button>
          </li>
        ))}
        <MoreItems shown={stops.listed.length} total={stops.count} />
      </ul>
    </section>
  );
}
