import { EditorView } from "@codemirror/view";
import { computed } from "@preact/signals";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { formatNumber } from "../design/format";
import { editor, offsetNow, origin } from "../editor/editor";
import { analysis } from "../engine/analysis";
import { isNarrow } from "../state/layout";
import { offerSteps } from "../state/stepper";
import { selection } from "../state/store";
import { dimOtherSteps } from "./dimming";
import { stepAt } from "./step-at";
import { type Step, StepButtons, StepList, StepPicker } from "./step-list";

/** "After CSE (cse)" is a name and a flag. */
const partsOf = (title: string) => /^(.*) \((.*)\)$/.exec(title)?.slice(1) ?? [title];

const steps = computed(() =>
  (analysis.value?.value.steps ?? []).map(({ title, subject, change, since, isUncertain }, index, all): Step => {
    const [name = "", flag] = partsOf(title);
    const outcome = name.endsWith(" Failed") ? "failed" : change === "unchanged" && !isUncertain ? change : undefined;
    // In a log of the IR before each pass, a step shows the work of the pass before.
    const [, cause] = (name.startsWith("Before ") && /^Before (\S+)/.exec(all[since]?.title ?? "")) || [];
    const work = cause && change !== "unknown" ? `${change} by ${cause}` : undefined;
    const aside = isUncertain && !outcome ? "baseline uncertain" : work;
    const detail = [subject, flag].filter(Boolean).join(" · ");
    return { index, number: index + 1, title: name, detail, outcome, aside };
  }),
);

/** It follows the cursor at once, so the keys never wait for a step to be read. */
const current = computed(() => {
  selection.value;
  return stepAt(analysis.value?.value.steps ?? [], editor.state.selection.main.head);
});

function go(index: number): void {
  const answer = analysis.peek();
  const step = answer?.value.steps[index];
  const anchor = step && offsetNow(step.from, answer.revision);
  if (anchor === undefined) return;
  editor.dispatch({
    selection: { anchor },
    effects: EditorView.scrollIntoView(anchor, { y: "start", yMargin: 8 }),
    annotations: origin.of("steps"),
  });
}

/** A short log needs no tools to find one's way in it. */
const fewSteps = 12;

export function LogPane() {
  const [filter, setFilter] = useState("");
  const [hidesUnchanged, setHidesUnchanged] = useState(false);
  const all = steps.value;
  const index = current.value;
  useEffect(dimOtherSteps, [analysis.value?.generation]);
  useLayoutEffect(() => {
    offerSteps("log", { index, count: all.length, title: all[index]?.title ?? "", go });
    return () => offerSteps("log");
  }, [all, index]);

  if (isNarrow.value) {
    return (
      <nav class="step-bar" aria-label="Log">
        <StepPicker steps={all} current={index} go={go} />
      </nav>
    );
  }

  const words = all.length > fewSteps ? filter.toLowerCase().split(/\s+/) : [];
  const listed = all.filter(({ title, detail, outcome }) => {
    const text = `${title} ${detail} ${outcome ?? ""}`.toLowerCase();
    return !(hidesUnchanged && outcome === "unchanged") && words.every((word) => text.includes(word));
  });
  return (
    <section class="pane" aria-label="Log">
      <div class="toolbar log-head">
        <h2 class="truncate">
          Step {formatNumber(index + 1)} <span class="muted">of {formatNumber(all.length)}</span>
        </h2>
        <span class="spacer" />
        {all.length > fewSteps && (
          <input
            class="field"
            type="search"
            aria-label="Filter the steps"
            placeholder="Pass or symbol"
            value={filter}
            onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          />
        )}
        {(hidesUnchanged || all.some(({ outcome }) => outcome === "unchanged")) && (
          <button
            type="button"
            class="button small"
            aria-pressed={hidesUnchanged}
            onClick={() => setHidesUnchanged(!hidesUnchanged)}
          >
            Hide unchanged
          </button>
        )}
        <StepButtons steps={listed} current={index} go={go} />
      </div>
      {listed.length > 0 ? <StepList steps={listed} current={index} go={go} /> : <p class="empty">No step matches.</p>}
    </section>
  );
}
