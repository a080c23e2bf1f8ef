import type { LogStep } from "../../wasm/src/module";
import { CostChanges } from "../costs/cost-changes";
import { Failure } from "../design/failure";
import { formatNumber } from "../design/format";
import { IconButton } from "../design/icon";
import { changeScope } from "../editor/editor";
import { analysis, retryAnalysis } from "../engine/analysis";
import { useQuery } from "../engine/use-query";
import { select } from "../state/actions";
import { showComparison } from "../state/dialogs";
import { source } from "../state/store";
import { CheckLine, logChecks } from "./checks";
import { ChangeBadges, DiffText } from "./diff";

function selectInText(number: number, column: number, shown: string): void {
  const { text } = source.peek();
  const line = text.line(Math.min(number, text.lines));
  // The diff leaves out a log's prefixes.
  const prefix = Math.max(0, line.text.indexOf(shown));
  select(Math.min(line.from + prefix + column, line.to), "diff");
}

function whyNoBaseline(kind: LogStep["kind"] | undefined, subject: string | undefined): string {
  if (kind === "excerpt") return "This is one op, which the compiler printed alone with its message.";
  const shown = kind === "case" ? "file shows a case" : `log shows ${subject || "the module"}`;
  return `This is the first time that the ${shown}. Go on to a later step.`;
}

export function DiffView() {
  const { answer, error } = useQuery("diff", []);
  const { other } = source.value.scope;
  const { steps = [], step = 0, hasBaseline } = analysis.value?.value ?? {};
  const { since = 0, subject, kind, change, isUncertain } = steps[step] ?? {};
  const diff = hasBaseline ? answer?.value : undefined;
  const earlier = `step ${formatNumber(since + 1)}, ${steps[since]?.title}`;

  return (
    <>
      <div class="toolbar diff-head">
        <span class="truncate">
          {hasBaseline && (
            <>
              <span class="muted">Against</span> {other ? `“${other.name}”` : earlier}
            </>
          )}
        </span>
        {other && <IconButton icon="close" label="Stop comparing" onClick={() => changeScope({ other: undefined })} />}
        <span class="spacer" />
        {diff && <ChangeBadges diff={diff} />}
        <button type="button" class="button outlined small" onClick={showComparison}>
          Compare with…
        </button>
      </div>
      {isUncertain && !other && (
        <p class="diff-doubt" role="note">
          <span class="badge warning">uncertain</span> The log does not say which {subject || "module"} this is, and it
          may have several. This is the likeliest, so a difference here may be no work of the pass.
        </p>
      )}
      {!other && <CheckLine checks={logChecks.value} step={step} isDue={change === "changed" && !isUncertain} />}
      {diff && <CostChanges />}
      {error ? (
        <Failure onRetry={retryAnalysis}>The texts could not be compared: {error}</Failure>
      ) : diff ? (
        <DiffText diff={diff} onPick={selectInText} />
      ) : hasBaseline === false ? (
        <div class="empty">
          <strong>Nothing to compare with yet</strong>
          <p>{whyNoBaseline(kind, subject)}</p>
        </div>
      ) : (
        <p class="empty graph-waiting">Comparing…</p>
      )}
    </>
  );
}
