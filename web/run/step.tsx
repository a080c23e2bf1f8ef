import type { RunReport, StepAccount } from "../../wasm/src/module";
import { count } from "../design/format";
import { Code } from "../editor/code";
import { offsetNow } from "../editor/editor";
import { reveal } from "../state/actions";
import { goTo } from "./state";
import { ValueCard, ValueCards } from "./values";

export function StepSentence({ step: { op, sentence } }: { step: StepAccount }) {
  return (
    <p class="run-sentence">
      <code class="syntax-op">{op}</code>{" "}
      {sentence.split("`").map((part, at) => (at % 2 ? <Code key={at} text={part} /> : part))}
    </p>
  );
}

/** The op that has just run, with what went in and what came out. */
export function StepCard({ step, hasFailed, revision }: { step: StepAccount; hasFailed: boolean; revision: number }) {
  const { line, text, range, sentence, operands, results, passed, leftOut } = step;

  function showInText() {
    const from = offsetNow(range.from, revision);
    if (from !== undefined) reveal({ from, to: from }, "run", { focus: true });
  }

  return (
    <section class="run-step" aria-label="This step" data-failed={hasFailed}>
      <button type="button" class="run-line" title="Show it in the text" onClick={showInText}>
        <span class="muted">Line {line}</span>
        <span class="truncate">
          <Code text={text} />
        </span>
      </button>
      {sentence && <StepSentence step={step} />}
      <div class="run-flow">
        {operands.length > 0 && (
          <div>
            <p class="run-role">It uses</p>
            <ValueCards values={operands} />
          </div>
        )}
        {results.length > 0 && (
          <div class="run-new">
            <p class="run-role">It gives</p>
            <ValueCards values={results} />
          </div>
        )}
        {passed.length > 0 && (
          <div class="run-new">
            <p class="run-role">It passes</p>
            <ul class="run-values">
              {passed.map(({ from, to }) => (
                <li key={to.key} class="run-passed" data-from={from}>
                  {from && (
                    <>
                      <code class="syntax-value">{from}</code>
                      <span class="run-arrow" role="img" aria-label="to" />
                    </>
                  )}
                  <ValueCard value={to} />
                </li>
              ))}
            </ul>
          </div>
        )}
      </div>
      {leftOut > 0 && <p class="muted">and {count(leftOut, "more value")}</p>}
    </section>
  );
}

/** It says nothing until one function has called another. */
export function CallStack({ report: { frames, stepCount } }: { report: RunReport }) {
  return frames.length < 2 ? null : (
    <section aria-label="Call stack">
      <h3 class="section-title">Call stack</h3>
      <ol class="run-frames">
        {frames.map(({ call, step, skipped }, at) => (
          <li key={at}>
            <span class="muted">{at === 0 ? "in" : "called by"}</span>
            <button type="button" class="truncate" title="Go to its start" onClick={() => goTo(step, stepCount)}>
              <Code text={call} />
            </button>
            {skipped > 0 && <span class="muted run-skipped">⋮ {count(skipped, "more call")}</span>}
          </li>
        ))}
      </ol>
    </section>
  );
}
