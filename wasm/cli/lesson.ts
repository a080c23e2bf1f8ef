import { createEngine } from "../src/index.ts";
import { markAttempt } from "../src/lesson/marking.ts";
import { proveLesson } from "../src/lesson/proof.ts";
import { readLesson } from "../src/lesson/read.ts";
import { plural, safeLine } from "../src/plain-text.ts";
import { EXIT_ERRORS, readInput } from "./input.ts";
import { painter } from "./paint.ts";

const SHOWN_OF_LINE = 160;

export async function checkLessons(paths: string[]): Promise<number> {
  const engine = await createEngine();
  const paint = painter(process.stdout);
  let status = 0;
  for (const path of paths) {
    const { name, text } = await readInput(path);
    const { lesson, faults: unread } = readLesson(text);
    const faults = unread.length > 0 ? unread : await proveLesson(lesson, (...args) => markAttempt(engine, ...args));

    const lines = text.split(/\r\n?|\n/);
    for (const { line, message } of faults) {
      console.log(`${paint("bold", `${safeLine(name)}:${line}:`)} ${paint("error", "error:")} ${safeLine(message)}`);
      console.log(`  ${safeLine(lines[line - 1]?.slice(0, SHOWN_OF_LINE) ?? "")}`);
      status = EXIT_ERRORS;
    }
    if (faults.length > 0) continue;
    const exercises = lesson.steps.flatMap(({ exercise }) => exercise ?? []);
    const wrong = exercises.flatMap(({ wrongAnswers }) => wrongAnswers).length;
    const counts = [plural(lesson.steps.length, "step"), plural(exercises.length, "exercise")];
    if (wrong > 0) counts.push(plural(wrong, "wrong answer"));
    console.log(`${safeLine(name)}: ${paint("fix", "ok")}, ${counts.join(", ")}`);
  }
  return status;
}
