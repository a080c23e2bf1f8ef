// An op's location, as the inspector shows it.
import "./origins.css";
import type { FrameView } from "../../wasm/src/module";
import { count } from "../design/format";
import { chooseFile } from "../drafts/files";
import { Code } from "../editor/code";
import { chosenLine, isSourceFile, sourceFiles } from "./files";
import { fileNameOf, useCallStack } from "./frames";

export function CallStack({ written }: { written: string }) {
  const stack = useCallStack();
  if (!stack) return null;
  const { name, frames } = stack;
  const own = frames.filter(({ isInLibrary }) => !isInLibrary);
  const others = frames.filter(({ isInLibrary }) => isInLibrary);
  const wanted = fileNameOf(own[0]?.file ?? "");
  const isMissing = isSourceFile(wanted) && !sourceFiles.value.some((file) => file.name === wanted);
  const text = (
    <p class="location">
      <Code text={written} />
    </p>
  );
  if (frames.length === 0) return text;
  return (
    <div class="call-stack">
      {name && <code>{name}</code>}
      {own.length > 0 && <Frames frames={own} />}
      {isMissing && (
        <p class="muted">
          <button type="button" class="link" onClick={chooseFile}>
            Open {wanted}
          </button>{" "}
          or drop it here, to see its lines beside the ops. It stays in this tab.
        </p>
      )}
      {others.length > 0 && (
        <details>
          <summary>{count(others.length, "frame")} in libraries</summary>
          <Frames frames={others} />
        </details>
      )}
      <details>
        <summary>As it is written</summary>
        {text}
      </details>
    </div>
  );
}

function Frames({ frames }: { frames: readonly FrameView[] }) {
  return (
    <ol>
      {frames.map((frame, at) => (
        <Frame key={at} frame={frame} />
      ))}
    </ol>
  );
}

function Frame({ frame: { file, line, function: name, isInLibrary } }: { frame: FrameView }) {
  const isChosen = chosenLine.value?.path === file && chosenLine.value.line === line;
  const text = isInLibrary ? undefined : sourceFiles.value.find((open) => open.name === fileNameOf(file))?.text;
  const code = text?.split(/\r\n?|\n/, line)[line - 1]?.trim();
  return (
    <li>
      <button
        type="button"
        class="link"
        title={`${file}\nColour the ops that come from this line`}
        aria-pressed={isChosen}
        onClick={() => {
          chosenLine.value = isChosen ? undefined : { path: file, line };
        }}
      >
        {fileNameOf(file)}:{line}
      </button>{" "}
      {name && <span class="muted">in {name}</span>}
      {code && <code class="frame-code">{code.slice(0, 200)}</code>}
    </li>
  );
}
