// Whether each step keeps the program's result.
import "./steps.css";
import { signal } from "@preact/signals";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { StepCheck } from "../../wasm/src/module";
import { Icon } from "../design/icon";
import { Client } from "../engine/client";
import { useQuery } from "../engine/use-query";
import { showTab } from "../state/layout";
import { source } from "../state/store";
import type { CheckedSteps } from "./check-queries";

export interface Checks {
  /** By step, as far as they are known for the text as it is now. */
  readonly steps: readonly (StepCheck | undefined)[];
  readonly isDone: boolean;
  readonly error?: string | undefined;
}

/** The log's pane finds them, and the Diff view shows that of the open step. */
export const logChecks = signal<Checks | undefined>(undefined);

/** The runs have a worker of their own, so typing never waits for them. */
export function useChecks(of: CheckedSteps, isWanted: boolean): Checks | undefined {
  const client = useMemo(() => new Client(), []);
  const [turn, setTurn] = useState(0);
  const { edition } = source.value;
  const { answer, error } = useQuery("checkSteps", isWanted ? [of, edition, turn] : undefined, client);
  useEffect(() => () => client.stop(), []);
  useEffect(() => {
    if (answer?.value.isDone === false) setTurn(turn + 1);
  }, [answer]);
  return useMemo(() => {
    const fresh = answer?.value.edition === edition ? answer.value : undefined;
    return isWanted ? { steps: fresh?.checks ?? [], isDone: fresh?.isDone ?? Boolean(error), error } : undefined;
  }, [answer, error, edition, isWanted]);
}

export const firstDifferent = (checks: Checks | undefined): number =>
  checks?.steps.findIndex((check) => check?.verdict === "different") ?? -1;

const verdicts = {
  same: { words: "same result", icon: "success" },
  rounded: { words: "same but for rounding", icon: "success" },
  different: { words: "different result", icon: "error" },
  unchecked: { words: "not checked", icon: "help" },
} as const;

export const verdictWords = ({ verdict }: StepCheck): string => verdicts[verdict].words;

export function Verdict({ check }: { check: StepCheck }) {
  return (
    <span class="step-verdict" data-verdict={check.verdict}>
      <Icon name={verdicts[check.verdict].icon} />
      {verdictWords(check)}
    </span>
  );
}

/** The whole of one step's check. `isDue` if the step will get one. */
export function CheckLine({ checks, step, isDue }: { checks: Checks | undefined; step: number; isDue: boolean }) {
  const check: StepCheck | undefined =
    checks?.steps[step] ??
    (checks?.error && isDue ? { verdict: "unchecked", message: `The engine failed: ${checks.error}.` } : undefined);
  if (!check) return isDue && checks && !checks.isDone ? <p class="step-check muted">Running the program…</p> : null;
  const hasArguments = source.value.settings.args?.some((text) => text.trim() !== "");
  return (
    <p class="step-check" data-verdict={check.verdict}>
      <Verdict check={check} /> {check.message}{" "}
      {check.verdict !== "unchecked" && (
        <button type="button" class="step-link" title="Set them in the Run view" onClick={() => showTab("run")}>
          {hasArguments ? "On your arguments" : "On sample arguments"}
        </button>
      )}
    </p>
  );
}
