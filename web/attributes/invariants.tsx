import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Catalogue } from "../../wasm/src/catalogue";
import type { AttributeDetails, DiagnosticRecord } from "../../wasm/src/module";
import { Icon, type IconName } from "../design/icon";
import { loadCatalogue } from "../explain/catalogue";
import { showExplanation } from "../state/dialogs";

/** What could not be read has no kind, but the invariant that it breaks tells which kinds may have been meant. */
function kindsOf({ isValid, tree, problems }: AttributeDetails, catalogue: Catalogue): string[] | undefined {
  if (isValid || tree.parts.length > 0) return [tree.handle.kind];
  return catalogue.find(({ code }) => code === problems[0]?.code)?.invariant?.kinds;
}

export function Invariants({ details }: { details: AttributeDetails }) {
  const [catalogue, setCatalogue] = useState<Catalogue | "failed">();
  useEffect(() => {
    loadCatalogue().then(setCatalogue, () => setCatalogue("failed"));
  }, []);
  if (!catalogue) return null;

  const entries = catalogue === "failed" ? [] : catalogue;
  const kinds = kindsOf(details, entries);
  const unbroken = entries.filter(
    ({ code, invariant }) =>
      kinds?.every((kind) => invariant?.kinds.includes(kind)) &&
      !details.problems.some((problem) => problem.code === code),
  );
  const sentenceOf = ({ code }: DiagnosticRecord) => entries.find((entry) => entry.code === code)?.invariant?.sentence;

  return (
    <div>
      <h3 class="section-title">Invariants</h3>
      <ul class="invariants" aria-label="Invariants">
        {details.problems.map((problem, at) => (
          <Invariant key={at} code={problem.code} outcome={problem.severity === "error" ? "fails" : "doubtful"}>
            {sentenceOf(problem) && <Sentence text={sentenceOf(problem)} />}
            <span class="invariant-message">{problem.message}</span>
          </Invariant>
        ))}
        {unbroken.map(({ code, invariant }) => (
          <Invariant key={code} code={code} outcome={details.isValid ? "holds" : "not checked"}>
            <Sentence text={invariant?.sentence} />
          </Invariant>
        ))}
      </ul>
      {details.problems.length + unbroken.length === 0 && (
        <p class="muted">
          {catalogue === "failed" ? "The list could not be downloaded." : "None is checked for this kind."}
        </p>
      )}
    </div>
  );
}

const icons = { holds: "success", fails: "error", doubtful: "warning", "not checked": "minus" } satisfies Record<
  string,
  IconName
>;

function Invariant({
  code,
  outcome,
  children,
}: {
  code: string;
  outcome: keyof typeof icons;
  children: ComponentChildren;
}) {
  return (
    <li data-outcome={outcome}>
      <button type="button" title={`${outcome}; why ${code}?`} onClick={() => showExplanation(code)}>
        <Icon name={icons[outcome]} />
        <span>
          <span class="visually-hidden">{outcome}: </span>
          {children}
        </span>
      </button>
    </li>
  );
}

/** The manual's only markup in such a sentence is backquotes. */
function Sentence({ text = "" }: { text: string | undefined }) {
  return <span>{text.split("`").map((piece, at) => (at % 2 ? <code key={at}>{piece}</code> : piece))}</span>;
}
