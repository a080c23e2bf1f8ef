import { count, formatNumber } from "../design/format";
import { Icon } from "../design/icon";
import { draftState } from "../drafts/current";
import { analysis, engineFailure, isAnalysed } from "../engine/analysis";
import { selection, source } from "../state/store";
import { SyntaxPicker } from "../syntax/syntax-picker";
import { showHelp } from "./dialogs";
import { Progress } from "./progress";

const draftLabels = {
  untouched: "",
  saving: "Saving…",
  saved: "Draft saved in this browser",
  gone: "Draft changed in another tab",
  failed: "Draft not saved",
};

export function StatusLine() {
  const caveats = analysis.value?.value.summary.caveats.join(" ");
  return (
    <footer class="status-line">
      <Verdict />
      <Progress />
      <span class="status-extra spacer truncate" title={caveats}>
        {caveats}
      </span>
      <span class="status-extra" data-draft={draftState.value}>
        {draftLabels[draftState.value]}
      </span>
      <Cursor />
      <SyntaxPicker />
      <button type="button" class="status-extra status-keys" onClick={showHelp}>
        Keyboard shortcuts <kbd>F1</kbd>
      </button>
    </footer>
  );
}

export function Verdict() {
  const summary = analysis.value?.value.summary;
  if (!summary) {
    return (
      <p role="status" class="verdict" aria-busy={!engineFailure.value}>
        {engineFailure.value && <Icon name="error" />}
        {engineFailure.value ?? "Reading…"}
      </p>
    );
  }
  const { operations, devices, unverified, errors, warnings } = summary;
  const findings = [
    errors > 0 && count(errors, "error"),
    warnings > 0 && count(warnings, "warning"),
    unverified > 0 && `${count(unverified, "op")} not verified`,
  ].filter(Boolean);
  const parts = [
    count(operations, "op"),
    devices > 0 && count(devices, "device"),
    ...(findings.length ? findings : ["verified"]),
  ];
  return (
    <p role="status" class="verdict" aria-busy={!isAnalysed.value}>
      <Icon name={errors ? "error" : warnings ? "warning" : unverified ? "note" : "success"} />
      <span class="truncate">{parts.filter(Boolean).join(" · ")}</span>
    </p>
  );
}

function Cursor() {
  if (!selection.value) return null;
  const { offset } = selection.value;
  const line = source.value.text.lineAt(offset);
  return (
    <span class="status-extra">
      Line {formatNumber(line.number)}, column {formatNumber(offset - line.from + 1)}
    </span>
  );
}
