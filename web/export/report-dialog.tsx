import { Dialog } from "../design/dialog";
import { documentName } from "../drafts/current";
import { askQuietly } from "../editor/intelligence/ask";
import { CopyField } from "../share/copy-field";
import { linkToPage } from "../share/page-link";
import { selection, source } from "../state/store";
import { toMarkdown } from "./markdown";

export async function reportOnCurrentText(): Promise<string> {
  const { text, settings } = source.peek();
  const cursor = selection.peek()?.offset;
  // Asked anew, since the problems on the page may be those of a few keystrokes ago.
  const [link, answer] = await Promise.all([linkToPage().catch(() => undefined), askQuietly("analyse", [])]);
  const { problems = [], dialectProblems = [], summary } = answer?.value ?? {};
  const check = summary && { problems: [...dialectProblems, ...problems], summary };
  const line = cursor === undefined ? (problems[0]?.line ?? 1) : text.lineAt(cursor).number;
  const { steps = [], step: at = 0 } = answer?.value ?? {};
  const step = steps.length > 1 ? { number: at + 1, of: steps.length, title: steps[at]?.title ?? "" } : undefined;
  return toMarkdown({ ...settings, step, name: documentName.peek(), text: text.toString(), check, line, link });
}

export function ReportDialog({ markdown, onClose }: { markdown: string; onClose: () => void }) {
  return (
    <Dialog title="Copy as Markdown" onClose={onClose}>
      <CopyField label="For an issue or a chat" text={markdown} rows={14} main />
    </Dialog>
  );
}
