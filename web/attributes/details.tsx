import { useState } from "preact/hooks";
import type { AttributeDetails, HandleRecord } from "../../wasm/src/module";
import { Failure } from "../design/failure";
import { count, formatBytes } from "../design/format";
import { Icon } from "../design/icon";
import { Code } from "../editor/code";
import { retryAnalysis } from "../engine/analysis";
import { useQuery } from "../engine/use-query";
import { AttributeSharding } from "../sharding/slots";
import { selection } from "../state/store";
import { Invariants } from "./invariants";
import { Pictures } from "./pictures/pictures";
import samples from "./samples.json";
import { pin, pinnedId, scratch, turnToScratch } from "./subject";
import { Parts } from "./tree";

export function Details() {
  const choice = { scratch: scratch.value, id: pinnedId.value, cursor: selection.value?.offset };
  // Where a grid's window was moved to, for as long as the subject is chosen the same way.
  const [moved, setMoved] = useState({ choice: "", start: [] as number[] });
  const start = moved.choice === JSON.stringify(choice) ? moved.start : [];
  const { answer, error } = useQuery("attributeDetails", [{ ...choice, start }]);
  const details = answer?.value;

  function move(axis: number, to: number) {
    const { elements, samples } = details?.pictures ?? {};
    const axes = (elements ?? samples)?.axes ?? [];
    setMoved({
      choice: JSON.stringify(choice),
      start: axes.map((shown, at) => (at === axis ? to : (start[at] ?? shown.start))),
    });
  }

  if (error) return <Failure onRetry={retryAnalysis}>This attribute could not be shown: {error}</Failure>;
  if (!details) return answer ? <Invitation /> : null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="attribute-details" aria-label="Selected attribute or type" tabIndex={0}>
      {details.tree.handle.text && <Heading details={details} />}
      <div class="attribute-columns">
        {details.tree.handle.text && (
          <div class="attribute-pictures">
            <AttributeSharding id={details.tree.handle.id} scratch={choice.scratch} />
            <Pictures pictures={details.pictures} onMove={move} />
            <Parts tree={details.tree} />
          </div>
        )}
        <div class="attribute-facts">
          {details.isValid && <Facts details={details} />}
          <Invariants details={details} />
        </div>
      </div>
    </section>
  );
}

function Invitation() {
  return (
    <div class="empty attribute-invitation">
      <p>Put the cursor on an attribute or a type, choose a row below, or try one of these.</p>
      <div>
        {samples.map(({ label, text }) => (
          <button key={label} type="button" class="button outlined" onClick={() => turnToScratch(text)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}

function Heading({ details: { tree, nest } }: { details: AttributeDetails }) {
  const others = nest.some(({ id }) => id !== tree.handle.id);
  return (
    <div class="attribute-heading">
      {others && (
        <nav aria-label="Around the cursor">
          {nest.map(({ id, kind, text }, depth) => (
            <span key={depth}>
              {depth > 0 && <Icon name="chevron-right" />}
              <button
                type="button"
                class="link"
                title={text}
                aria-current={id === tree.handle.id}
                onClick={() => pin(id)}
              >
                {kind}
              </button>
            </span>
          ))}
        </nav>
      )}
      <h2>
        <Code text={tree.handle.text} />
      </h2>
    </div>
  );
}

function HandleLink({ handle: { id, text } }: { handle: HandleRecord }) {
  return (
    <button type="button" class="link code" onClick={() => pin(id)}>
      {text}
    </button>
  );
}

function Facts({ details: { tree, isa, dialect, type, facts, uses, bytes } }: { details: AttributeDetails }) {
  const unwritten = scratch.value === undefined ? "implied by the text" : "not in the document";
  const written = uses === 0 ? unwritten : `${count(uses, "use")} in the document`;
  return (
    <dl class="fact-list">
      <dt>kind</dt>
      <dd class="code">{tree.handle.kind}</dd>
      <dt>isa</dt>
      <dd class="attribute-isa">
        {isa.map((name) => (
          <span key={name} class="badge">
            {name}
          </span>
        ))}
      </dd>
      <dt>dialect</dt>
      <dd class="code">{dialect}</dd>
      {type && (
        <>
          <dt>type</dt>
          <dd>
            <HandleLink handle={type} />
          </dd>
        </>
      )}
      {facts.flatMap(({ name, text }, at) => [<dt key={`name ${at}`}>{name}</dt>, <dd key={`text ${at}`}>{text}</dd>])}
      <dt>uniqued</dt>
      <dd>
        {formatBytes(bytes)}, {written}
      </dd>
    </dl>
  );
}
