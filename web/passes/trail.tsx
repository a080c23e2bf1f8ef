// The rewrites of a step, or the story of one op through all the steps.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RewriteRecord, TrailStep } from "../../wasm/src/module";
import { formatNumber } from "../design/format";
import { IconButton } from "../design/icon";
import { scrollToShow } from "../design/scroll";

const times = (count: number) => (count > 1 ? ` ×${formatNumber(count)}` : "");

function Rewrites({ rewrites }: { rewrites: readonly RewriteRecord[] }) {
  return (
    <ul class="rewrites">
      {rewrites.map(({ name, summary, count }) => (
        <li key={name + summary}>
          <code>{name}</code>
          {times(count)} <span class="muted">{summary}</span>
        </li>
      ))}
    </ul>
  );
}

export function StepRewrites({ rewrites }: { rewrites: readonly RewriteRecord[] }) {
  return (
    <section class="step-rewrites" aria-label="Rewrites">
      <h4 class="section-title">Rewrites</h4>
      <Rewrites rewrites={rewrites} />
      <p class="muted">Click an op to follow it through the steps.</p>
    </section>
  );
}

interface Props {
  trail: readonly Omit<TrailStep, "ops">[];
  /** The step that the op was picked in. */
  picked: number;
  current: number;
  titles: readonly string[];
  go: (step: number) => void;
  onClose: () => void;
}

export function OpTrail({ trail, picked, current, titles, go, onClose }: Props) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => scrollToShow(list.current?.querySelector("[aria-current]")), [current, trail]);
  const kind = trail[picked]?.kinds[0]?.kind;
  const rows = [...trail.entries()].filter(
    ([step, { kinds, rewrites }]) => rewrites.length > 0 || (kinds.length > 0 && (step === 0 || step === picked)),
  );
  return (
    <section class="pass-trail" aria-label="The trail of the op">
      <header>
        <h3>
          Following <code>{kind}</code>
        </h3>
        <span class="muted">{rows.every(([, { rewrites }]) => rewrites.length === 0) && "No pass rewrites it."}</span>
        <span class="spacer" />
        <IconButton icon="close" label="Stop following" onClick={onClose} />
      </header>
      <ol ref={list}>
        {rows.map(([step, { kinds, rewrites }]) => (
          <li key={step} aria-current={step === current ? "step" : undefined}>
            <button type="button" class="step-link" onClick={() => go(step)}>
              {step}. {titles[step]}
            </button>{" "}
            {kinds.length === 0 && <span class="muted">It is gone.</span>}
            {kinds.map(({ kind, count }) => (
              <span key={kind} class="badge code">
                {kind}
                {times(count)}
              </span>
            ))}
            {step === current && <Rewrites rewrites={rewrites} />}
          </li>
        ))}
      </ol>
    </section>
  );
}
