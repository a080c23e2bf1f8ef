// The user's own program, above the IR. A line lights up the ops that come from it, and an op the lines that made it.
import "./origins.css";
import { EditorView } from "@codemirror/view";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { FileTally, FrameView } from "../../wasm/src/module";
import { count } from "../design/format";
import { IconButton } from "../design/icon";
import { editor } from "../editor/editor";
import { useQuery } from "../engine/use-query";
import { highlight, select } from "../state/actions";
import { selection, source } from "../state/store";
import { carrySourceFilesTo, chosenLine, type SourceFile, sourceFiles } from "./files";
import { fileNameOf, useCallStack } from "./frames";
import { setLighting, sourceState } from "./source-editor";

const mostOpsLit = 10_000;
const noFrames: readonly FrameView[] = [];

export function SourcePane() {
  const files = sourceFiles.value;
  const frames = useCallStack()?.frames ?? noFrames;
  const [shownName, show] = useState<string>();
  // The pane turns to the file that was last dropped, or pointed at.
  const follow = (paths: readonly string[]) =>
    show((shown) => paths.map(fileNameOf).find((name) => files.some((file) => file.name === name)) ?? shown);
  useEffect(() => show(files[0]?.name), [files]);
  useEffect(() => follow(frames.map(({ file }) => file)), [frames]);
  useEffect(() => follow([chosenLine.value?.path ?? ""]), [chosenLine.value]);
  useEffect(followPastes, []);

  const file = files.find(({ name }) => name === shownName) ?? files[0];
  const answer = useQuery("tallyLines", file && [file.name]).answer?.value;
  if (!file) return null;
  const tally = answer?.name === file.name ? answer : undefined;
  const chosen = chosenLine.value?.path === tally?.path ? chosenLine.value?.line : undefined;
  const close = () => {
    sourceFiles.value = files.filter((other) => other !== file);
    chosenLine.value = undefined;
  };

  return (
    <section class="pane source-pane" aria-label="Source file">
      <div class="toolbar">
        {files.length > 1 ? (
          <select
            class="field"
            aria-label="Source file"
            value={file.name}
            onChange={(e) => show(e.currentTarget.value)}
          >
            {files.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ) : (
          <h2 class="truncate" title={tally?.path}>
            {file.name}
          </h2>
        )}
        {tally && chosen !== undefined ? (
          <ChosenOps tally={tally} line={chosen} />
        ) : (
          <p class="muted truncate spacer">{tally?.path && "Pick a line to see its ops"}</p>
        )}
        <IconButton icon="close" label={`Close ${file.name}`} onClick={close} />
      </div>
      {tally && <Mismatch file={file} tally={tally} />}
      <SourceText file={file} tally={tally} chosen={chosen} frames={frames} />
    </section>
  );
}

/** A paste over the whole text is another dump, just as a dropped file is. */
function followPastes(): () => void {
  const follow = ({ clipboardData }: ClipboardEvent) => {
    const { from, to } = editor.state.selection.main;
    if (to - from === editor.state.doc.length) carrySourceFilesTo(clipboardData?.getData("text/plain") ?? "");
  };
  editor.contentDOM.addEventListener("paste", follow, { capture: true });
  return () => editor.contentDOM.removeEventListener("paste", follow, { capture: true });
}

function doubtAbout({ name, text, came }: SourceFile, { lines }: FileTally): string | undefined {
  const last = lines.at(-1)?.line;
  if (last === undefined)
    return `No op of this IR has a location in ${name}. JAX prints locations with as_text(debug_info=True).`;
  if (last > text.split(/\r\n?|\n/).length)
    return `The IR names line ${last}, which this file does not have. It may have been made from another version.`;
  return came === "earlier"
    ? "You opened this file with an earlier dump. If it has changed, drop it again."
    : undefined;
}

function Mismatch({ file, tally }: { file: SourceFile; tally: FileTally }) {
  const doubt = useMemo(() => doubtAbout(file, tally), [file, tally]);
  return doubt ? (
    <p class="source-note" role="status">
      {doubt}
    </p>
  ) : null;
}

/** Marks the line's ops in the editor, and steps through them. */
function ChosenOps({ tally: { path, lines }, line }: { tally: FileTally; line: number }) {
  const { answer } = useQuery("opsFromLine", [{ path, line }, mostOpsLit]);
  const ops = answer?.value ?? [];
  useEffect(() => {
    if (answer) highlight(answer.value, answer.revision);
    return () => highlight([], source.peek().revision);
  }, [answer]);
  // Not after an edit, which would take the editor away from where the user is typing.
  const scrolledFor = useRef("");
  useEffect(() => {
    if (!ops[0] || answer?.revision !== source.peek().revision || scrolledFor.current === `${path}:${line}`) return;
    scrolledFor.current = `${path}:${line}`;
    editor.dispatch({ effects: EditorView.scrollIntoView(ops[0].from, { y: "center" }) });
  }, [answer]);

  const step = (forwards: boolean) => {
    const at = selection.peek()?.offset ?? -1;
    const next = forwards
      ? (ops.find(({ from }) => from > at) ?? ops[0])
      : (ops.findLast(({ from }) => from < at) ?? ops.at(-1));
    if (next) select(next.from, "source");
  };
  return (
    <>
      <p class="truncate spacer" role="status">
        Line {line}: {count(lines.find((each) => each.line === line)?.ops ?? 0, "op")}
      </p>
      <IconButton icon="chevron-left" label="Previous op of this line" onClick={() => step(false)} />
      <IconButton icon="chevron-right" label="Next op of this line" onClick={() => step(true)} />
    </>
  );
}

interface TextProps {
  file: SourceFile;
  tally: FileTally | undefined;
  chosen: number | undefined;
  frames: readonly FrameView[];
}

function SourceText({ file, tally, chosen, frames }: TextProps) {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const ops = useMemo(() => new Map(tally?.lines.map(({ line, ops }) => [line, ops])), [tally]);
  const own = useMemo(() => frames.filter((frame) => frame.file === tally?.path), [frames, tally]);
  const pick = useRef<(line: number) => void>(null);
  pick.current = (line) => {
    chosenLine.value = tally && ops.has(line) ? { path: tally.path, line } : undefined;
  };

  useLayoutEffect(() => {
    const state = sourceState(file.name, file.text, (line) => pick.current?.(line));
    view.current = new EditorView({ state, parent: host.current ?? undefined });
    return () => view.current?.destroy();
  }, [file]);
  useEffect(
    () => view.current?.dispatch({ effects: setLighting.of({ ops, chosen, frames: own }) }),
    [file, ops, chosen, own],
  );

  const scrollTo = (line: number | undefined, y: "nearest" | "start" = "nearest") => {
    const doc = view.current?.state.doc;
    if (!doc || !line || line > doc.lines) return;
    view.current?.dispatch({ effects: EditorView.scrollIntoView(doc.line(line).from, { y, yMargin: 44 }) });
  };
  useEffect(() => scrollTo(tally?.lines[0]?.line, "start"), [file, tally?.path]);
  useEffect(() => scrollTo(own[0]?.line), [file, own[0]?.line]);
  useEffect(() => scrollTo(chosen), [chosen]);
  return <div ref={host} class="editor" />;
}
