// `irpad check`
import { type Check, createEngine, type Engine } from "../src/index.ts";
import { lastProgram } from "../src/last-program.ts";
import { safeLine } from "../src/plain-text.ts";
import { programOf } from "./documents.ts";
import { type ReadFlags, readFile, readingOf } from "./files.ts";
import { EXIT_ERRORS, readInput, readIrdl, UsageError } from "./input.ts";
import { painter } from "./paint.ts";

async function readSolution(engine: Engine, path: string | undefined): Promise<string | undefined> {
  if (path === undefined) return undefined;
  const sections = engine.split((await readInput(path, engine)).text);
  return sections[lastProgram(sections)]?.text;
}

const quoted = (word: string) => `'${word.replaceAll("'", "'\\''")}'`;

function explain({ found, fault, detail, entry, arguments: args }: Check): string[] {
  const flags = [`--entry ${quoted(entry)}`, ...args.map((text) => `--arg=${quoted(text)}`)];
  return [
    fault || detail || (found === undefined ? "" : `The quantity is ${found}.`),
    entry && `To see it, give irpad run: ${flags.join(" ")}`,
  ].filter(Boolean);
}

export async function check(
  path: string,
  rules: string[],
  options: ReadFlags & { solution?: string },
): Promise<number> {
  if (path === "-" && options.solution === "-") throw new UsageError("standard input cannot be both programs");
  const engine = await createEngine();
  const file = await readFile(engine, path, await readIrdl(options.irdl, [path, options.solution ?? path]));
  const solution = await readSolution(engine, options.solution);
  const paint = painter(process.stdout);
  let status = 0;
  for (const document of programOf(engine, file, options)) {
    const { syntax, errors } = document.summary();
    const outcomes = rules.map((rule) => ({ rule, ...document.check(rule, { solution }) }));
    for (const { rule } of outcomes.filter(({ fault }) => fault)) {
      // A fault that it has with no IR at all is the rule's own.
      using empty = engine.open("", { ...readingOf(file, options), syntax });
      const { fault } = empty.check(rule, { solution });
      if (fault) throw new UsageError(`the rule ${quoted(rule)} cannot be judged: ${fault}`);
    }

    // Such a text would meet every rule that forbids something.
    const isEmpty = !document.check("_ not is builtin.module").holds;
    const isBroken = errors > 0 && !rules.some((rule) => /\b(errors|problems?)\b/.test(rule));
    if (isEmpty || isBroken) {
      console.log(`${paint("error", "failed:")} ${safeLine(file.name)} has ${errors > 0 ? "errors" : "no op"}`);
      return EXIT_ERRORS;
    }
    for (const outcome of outcomes) {
      console.log(`${outcome.holds ? paint("fix", "ok:") : paint("error", "failed:")} ${safeLine(outcome.rule)}`);
      if (outcome.holds) continue;
      for (const line of explain(outcome)) console.log(`  ${safeLine(line)}`);
      status = EXIT_ERRORS;
    }
  }
  return status;
}
