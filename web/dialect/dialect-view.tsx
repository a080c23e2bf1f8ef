import "./dialect.css";
import { useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { count } from "../design/format";
import { Split } from "../design/split";
import { openExample } from "../drafts/navigation";
import { analysis } from "../engine/analysis";
import { useQuery } from "../engine/use-query";
import { ProblemItem } from "../problems/problems-pane";
import { editSettings } from "../state/actions";
import { isNarrow } from "../state/layout";
import { isEmbedded } from "../state/mode";
import { preference } from "../state/preferences";
import { source } from "../state/store";
import { wantedRange } from "./actions";
import { Definitions } from "./definitions";
import { dialectEditor, select } from "./dialect-editor";
import starter from "./starter.mlir";

const editorShare = preference<number>("split.dialect", 60);
const mostProblems = 20;

export function DialectView() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => host.current?.append(dialectEditor.dom), []);
  useSignalEffect(() => {
    const range = wantedRange.value;
    if (!range) return;
    wantedRange.value = undefined;
    // A phone shows this pane only after the next render.
    requestAnimationFrame(() => select(range));
  });

  return (
    <div class="dialect-view">
      <Split label="Height of the dialect’s text" direction="column" share={editorShare}>
        <div ref={host} class="editor dialect-editor" />
        {source.value.settings.irdl?.trim() ? <Summary /> : <Invitation />}
      </Split>
    </div>
  );
}

function start(): void {
  editSettings({ irdl: starter });
  select({ from: 0, to: 0 });
}

function Invitation() {
  return (
    <div class="empty dialect-invitation">
      <h2>Your own dialect, with no compiler</h2>
      <p>Define types, attributes and ops above, in MLIR’s IRDL. The IR is checked against them as you type either.</p>
      <p class="dialect-choices">
        <button type="button" class="button primary" onClick={start}>
          Start from a small dialect
        </button>
        {!isEmbedded && (
          <button type="button" class="button outlined" onClick={() => openExample("own-dialect")}>
            Open an example
          </button>
        )}
      </p>
    </div>
  );
}

function Summary() {
  const definitions = useQuery("definitions", []).answer?.value;
  const answer = analysis.value;
  const kinds = [...new Set(definitions?.map(({ kind }) => kind))];
  const counts = kinds.map((kind) => count(definitions?.filter((each) => each.kind === kind).length ?? 0, kind));
  return (
    <>
      <div class="toolbar dialect-head">
        <h2>What it defines</h2>
        <span class="muted truncate">{counts.join(" · ")}</span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes focus */}
      <section class="dialect-summary" aria-label="What the dialect defines" tabIndex={0}>
        {/* On a phone the list of problems is in another tab. */}
        {isNarrow.value && answer && (
          <ul aria-label="Faults of the dialect">
            {answer.value.dialectProblems.slice(0, mostProblems).map((problem, at) => (
              <ProblemItem key={at} problem={problem} revision={answer.revision} current={false} />
            ))}
          </ul>
        )}
        {definitions?.length === 0 && (
          <p class="empty">Nothing yet. An irdl.dialect holds irdl.operation, irdl.type and irdl.attribute.</p>
        )}
        {definitions && <Definitions definitions={definitions} />}
      </section>
    </>
  );
}
