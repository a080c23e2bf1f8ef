import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";

/** Blanks the answers that only test a lesson's checks. Every other line keeps its number, for the messages of faults. */
export function withoutTrialAnswers(source) {
  const lines = source.split(/\r\n?|\n/);
  const tokens = new MarkdownIt().parse(source, {});
  const headings = tokens.flatMap(({ type, tag, level, map }, at) =>
    type === "heading_open" && level === 0 && tag <= "h3" ? [{ tag, line: map[0], title: tokens[at + 1].content }] : [],
  );
  for (const [at, { tag, line, title }] of headings.entries()) {
    if (tag === "h3" && /^(Wrong|Other) answers$/.test(title)) lines.fill("", line, headings[at + 1]?.line);
  }
  return lines.join("\n");
}

/** Copies the lessons in `folder`, if there is one, to `shelf`. A static site cannot list a folder, so it gets an index. */
export function shelveLessons(folder, shelf) {
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const isLesson = (file) => file.endsWith(".md") && /^irpad-lesson:/m.test(read(file));
  const files = existsSync(folder) ? readdirSync(folder).filter(isLesson) : [];
  files.sort(new Intl.Collator("en", { numeric: true }).compare);
  mkdirSync(shelf, { recursive: true });
  for (const file of files) writeFileSync(join(shelf, file), withoutTrialAnswers(read(file)));
  writeFileSync(join(shelf, "index.txt"), files.map((file) => `${file}\n`).join(""));
}
