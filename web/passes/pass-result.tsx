import { signal } from "@preact/signals";
import type { DiagnosticRecord } from "../../wasm/src/module";
import { spendClick } from "../design/double-click";
import { Failure } from "../design/failure";
import { count, messageOf } from "../design/format";
import { lazy } from "../design/lazy";
import { Segmented } from "../design/segmented";
import { type Problem, retryAnalysis } from "../engine/analysis";
import { query } from "../engine/client";
import { useQuery } from "../engine/use-query";
import { ProblemItem } from "../problems/problems-pane";
import { applyEdits, offerUndo } from "../state/actions";
import { isNarrow } from "../state/layout";
import { isPresenting } from "../state/mode";
import { notify } from "../state/notices";
import { ChangeBadges, DiffText } from "../steps/diff";

const Graph = lazy("The graph", async () => (await import("../graph/graph-view")).GraphView);

const forms = [
  { value: "diff", label: "Diff" },
  { value: "graph", label: "Graph" },
] as const;
const form = signal<(typeof forms)[number]["value"]>("diff");

const mostDiagnostics = 100;

let isApplying = false;

async function apply(passes: number): Promise<void> {
  if (isApplying) return;
  isApplying = true;
  spendClick();
  try {
    const answer = await query("passEdit", []);
    if (!answer?.value) throw new Error("the text or the pipeline has just changed");
    if (!applyEdits([answer.value], answer.revision)) return;
    offerUndo(
      `The text is now the result of ${passes === 1 ? "the first pass" : `${passes} passes`}. Comments are dropped.`,
    );
  } catch (error) {
    notify({ topic: "edit", severity: "warning", message: `The result was not applied: ${messageOf(error)}.` });
  } finally {
    isApplying = false;
  }
}

interface Props {
  /** How many passes have run. */
  passes: number;
  step: { readonly failed: boolean; readonly diagnostics: readonly DiagnosticRecord[] } | undefined;
  /** Whether any of them has changed anything. */
  hasEffect: boolean;
  revision: number;
}

/** The IR after some passes, as a diff against the pass before or as a graph. */
export function PassResult({ passes, step, hasEffect, revision }: Props) {
  const { answer, error } = useQuery("passDiff", []);
  const diagnostics = step?.diagnostics ?? [];
  return (
    <div class="pass-result">
      <div class="toolbar diff-head">
        <Segmented
          label="Show as"
          options={forms}
          value={form.value}
          onChange={(chosen) => {
            form.value = chosen;
          }}
        />
        {step && answer && <ChangeBadges diff={answer.value} />}
        <span class="spacer" />
        {hasEffect && !step?.failed && !isPresenting.value && (
          <button
            type="button"
            class="button primary small"
            title="Replace the text with the IR of this step, as one step of undo"
            onClick={() => apply(passes)}
          >
            {isNarrow.value ? "Apply" : "Apply to the text"}
          </button>
        )}
      </div>
      {diagnostics.length > 0 && (
        <div class="problems pass-diagnostics">
          <ul aria-label="What the pass reports">
            {diagnostics.slice(0, mostDiagnostics).map((diagnostic, at) => (
              <ProblemItem key={at} problem={diagnostic as Problem} revision={revision} current={false} />
            ))}
          </ul>
          {diagnostics.length > mostDiagnostics && (
            <p class="diff-key muted">and {count(diagnostics.length - mostDiagnostics, "more diagnostic")}</p>
          )}
        </div>
      )}
      {error ? (
        <Failure onRetry={retryAnalysis}>This step could not be shown: {error}</Failure>
      ) : form.value === "graph" ? (
        <Graph />
      ) : (
        answer && <DiffText diff={answer.value} />
      )}
    </div>
  );
}
