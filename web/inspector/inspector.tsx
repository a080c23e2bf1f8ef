import "./inspector.css";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Inspection } from "../../wasm/src/module";
import { Failure } from "../design/failure";
import { lazy } from "../design/lazy";
import { analysis, type Problem, retryAnalysis } from "../engine/analysis";
import { useQuery } from "../engine/use-query";
import { OpPictureSlot } from "../pictures/slot";
import { SelectedOpSharding } from "../sharding/slots";
import { selection } from "../state/store";
import { Attributes } from "./attributes";
import { changerOf } from "./changes";
import { Heading } from "./heading";
import { Section } from "./parts";
import { Placement } from "./placement";
import { Links, SelectedArgument, Symbols, Values } from "./values";

/** How long each list may be: at first, and after asking for more. */
const limits = { first: 100, most: 1000 };

const CallStack = lazy("The location", async () => (await import("../origins/call-stack")).CallStack);

export function Inspector() {
  const offset = selection.value?.offset;
  const [expandedAt, setExpandedAt] = useState<number>();
  const isExpanded = offset === expandedAt;
  const { answer, error } = useQuery(
    "inspect",
    offset === undefined ? undefined : [offset, isExpanded ? limits.most : limits.first],
  );
  const op = answer?.value;

  // A link that was followed is gone with the op that it stood in, and must not take the keyboard's place with it.
  const root = useRef<HTMLElement>(null);
  useEffect(() => {
    root.current?.scrollTo(0, 0);
    if (selection.peek()?.origin === "inspector" && document.activeElement === document.body) root.current?.focus();
  }, [op?.index, op?.selectedArgument?.name]);

  // Each keystroke moves the selection, long before there is anything new to show.
  const details = useMemo(() => {
    const expand = () => setExpandedAt(selection.peek()?.offset);
    return op && <Op key={op.index} op={op} revision={answer.revision} onMore={isExpanded ? undefined : expand} />;
  }, [answer, isExpanded]);

  return (
    <section ref={root} class="inspector" aria-label="Inspector" tabIndex={-1}>
      {error ? (
        <Failure onRetry={retryAnalysis} retryLabel="Inspect again">
          This op could not be inspected: {error}
        </Failure>
      ) : (
        details || <NothingSelected />
      )}
    </section>
  );
}

function NothingSelected() {
  return (
    <div class="empty">
      <p class="empty-title">No op selected</p>
      <p>Pick a box in the graph, or put the cursor on an op in the text.</p>
      <p>Its devices, attributes, inputs and users appear here. Change one, and the text follows.</p>
    </div>
  );
}

function Op({ op, revision, onMore }: { op: Inspection; revision: number; onMore: (() => void) | undefined }) {
  // The indices are those of one revision, so until the next inspection comes the problems stay as they were.
  const problems = useRef<Problem[]>([]);
  const analysed = analysis.value;
  if (analysed?.revision === revision)
    problems.current = op.problems.flatMap((at) => analysed.value.problems[at] ?? []);
  const faults = problems.current.flatMap((problem) =>
    problem.severity === "error" ? [problem, ...problem.notes] : [],
  );
  const change = changerOf(op.index, revision);
  const results = <Values title="Results" list={op.results} onMore={onMore} />;
  // A result that is made of parts is the point of its op, so its picture stands where a sharding's does.
  const resultsLead = op.results.values.some(({ marks }) => marks.some(({ parts }) => parts.length > 0));

  return (
    <>
      {op.selectedArgument && <SelectedArgument value={op.selectedArgument} owner={op.op} onMore={onMore} />}
      <Heading op={op} problems={problems.current} revision={revision} />
      {resultsLead && results}
      <OpPictureSlot index={op.index} />
      <SelectedOpSharding />
      {op.fields.length > 0 && <Placement fields={op.fields} revision={revision} change={change} />}
      <Attributes op={op} faults={faults} revision={revision} change={change} onMore={onMore} />
      <Symbols symbols={op.symbols} />
      <Values title="Operands" list={op.operands} onMore={onMore} />
      {!resultsLead && results}
      <Values title="Arguments" list={op.arguments} onMore={onMore} />
      {op.referrerCount > 0 && (
        <Section title="Referred to" count={op.referrerCount}>
          <Links lead="by" links={op.referrers} total={op.referrerCount} onMore={onMore} />
        </Section>
      )}
      {op.location && (
        <Section title="Location">
          <CallStack written={op.location} />
        </Section>
      )}
    </>
  );
}
