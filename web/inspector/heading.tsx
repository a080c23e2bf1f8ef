import type { Inspection, Verification } from "../../wasm/src/module";
import { count, formatNumber } from "../design/format";
import { Icon, type IconName } from "../design/icon";
import type { Problem } from "../engine/analysis";
import { applyEdits, reveal } from "../state/actions";
import { showExplanation } from "../state/dialogs";
import { Link } from "./parts";

const verdicts: Record<Verification["verdict"], { text: string; icon: IconName; tone: string }> = {
  verified: { text: "Verified", icon: "success", tone: "success" },
  invalid: { text: "Invalid", icon: "error", tone: "error" },
  suspect: { text: "Has a warning", icon: "warning", tone: "warning" },
  unverified: { text: "Not verified", icon: "help", tone: "warning" },
};

/** What the op is, where it stands, and what the checks made of it. */
export function Heading({ op, problems, revision }: { op: Inspection; problems: Problem[]; revision: number }) {
  const { kind, line, offset } = op.op;
  const verdict = verdicts[op.verification.verdict];
  const dialectEnd = kind.indexOf(".") + 1;
  return (
    <>
      <div class="toolbar inspector-head">
        <h2 class="code" title={kind}>
          {kind.slice(0, dialectEnd)}
          <wbr />
          {kind.slice(dialectEnd)}
        </h2>
        <span class="spacer" />
        <span class={`badge ${verdict.tone}`}>
          <Icon name={verdict.icon} />
          {verdict.text}
        </span>
      </div>
      <div class="inspector-section about">
        {op.summary && <p class="op-summary">{op.summary}</p>}
        <p class="muted">
          <button
            type="button"
            class="link"
            onClick={() => reveal({ from: offset, to: offset }, "inspector", { focus: true })}
          >
            Line {formatNumber(line)}
          </button>
          {op.ancestors.map((ancestor, at) => (
            <span key={ancestor.offset}>
              {at === 0 ? " in " : " › "}
              <Link to={ancestor}>
                <span class="link">{ancestor.name || ancestor.kind}</span>
              </Link>
            </span>
          ))}
          {op.verification.note && ` · ${op.verification.note}`}
        </p>
        {op.errorsInside > 0 && (
          <p class="op-problem error">
            <Icon name="error" />
            {count(op.errorsInside, "error")} in the ops inside it.
          </p>
        )}
        {problems.map((problem, at) => (
          <OpProblem key={at} problem={problem} revision={revision} />
        ))}
      </div>
    </>
  );
}

function OpProblem({ problem, revision }: { problem: Problem; revision: number }) {
  return (
    <div class={`op-problem ${problem.severity}`}>
      <Icon name={problem.severity} />
      <div>
        <p>
          <span class="visually-hidden">{problem.severity}: </span>
          {problem.message}
        </p>
        <p class="op-problem-actions">
          {problem.fixes.map(({ title, edits }, at) => (
            <button key={at} type="button" class="link" onClick={() => applyEdits(edits, revision)}>
              {title}
            </button>
          ))}
          <button type="button" class="link" onClick={() => showExplanation(problem.code)}>
            Why?
          </button>
        </p>
      </div>
    </div>
  );
}
