// Reads version 1 of the lesson format (docs/lesson-format.md). Like the IR's reader, it reports every fault.

import type { Look, Step, TrialAnswer } from "./model.ts";
import { type Attempt, type Check, type Exercise, type Fault, type Lesson, lessonViews } from "./model.ts";
import { type Block, inlineOf, isList, partsOf, plainText, readOutline, type Section, tokensOf } from "./outline.ts";
import { applyDiff } from "./patch.ts";

const MAX_LESSON_LENGTH = 1024 * 1024;
const FRONT_MATTER = /^\s*---[ \t]*\n(?<fields>(?:.*\n)*?)---[ \t]*(?:\n|$)/;
const PARTS = ["Start", "Checks", "Hints", "Solution", "Wrong answers", "Other answers"];
const CHOICES: Record<string, readonly string[]> = {
  view: lessonViews,
  colour: ["requested", "assigned", "effective"],
};

/** A lesson with faults is good for a preview and nothing else. */
export function readLesson(source: string): { lesson: Lesson; faults: Fault[] } {
  const reader = new LessonReader();
  const lesson = reader.read(source);
  return { lesson, faults: reader.faults.sort((a, b) => a.line - b.line) };
}

/** As GitHub makes the anchor of a heading. */
const slugOf = (title: string) =>
  title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

/** A section, or the blocks of a list's item. */
type Blocks = Pick<Section, "blocks">;

const itemsOf = (section: Blocks | undefined): Block[] => section?.blocks.filter(isList).flatMap(partsOf) ?? [];

class LessonReader {
  readonly faults: Fault[] = [];

  read(source: string): Lesson {
    const { blocks, sections } = readOutline(this.#body(source));
    const [first, second] = sections;
    if (second) this.#fault(second.line, "a lesson has one title; a step starts with ##");
    if (!first?.title || blocks.length > 0) {
      if (this.faults.length === 0) this.#fault(blocks[0]?.line ?? 1, "expected the title first, as in “# Shapes”");
    } else if (first.sections.length === 0) {
      this.#fault(first.line, "a lesson needs a step, which starts with a heading such as “## First step”");
    }

    const steps: Step[] = [];
    const ids = new Set<string>();
    for (const section of first?.sections ?? []) {
      const last = steps.at(-1);
      const step = this.#step(section, last?.exercise?.solution ?? last?.starter ?? { text: "" });
      if (!step.title || ids.has(step.id)) {
        this.#fault(step.line, "a step needs a title of its own, since progress is kept under it");
      }
      ids.add(step.id);
      steps.push(step);
    }
    return { title: first?.title ?? "", summary: tokensOf(first?.blocks ?? []), steps };
  }

  #fault(line: number, message: string): void {
    this.faults.push({ line, message });
  }

  /** The text with its front matter blanked, so that lines keep their numbers. */
  #body(source: string): string {
    if (source.length > MAX_LESSON_LENGTH) {
      this.#fault(1, "a lesson is at most 1 MB long");
      return "";
    }
    const text = source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    const front = FRONT_MATTER.exec(text);
    const version = front?.groups?.fields?.match(/^irpad-lesson:(.*)/m)?.[1]?.trim();
    if (version === undefined) {
      this.#fault(1, "a lesson starts with three lines: “---”, “irpad-lesson: 1” and “---”");
    } else if (version !== "1") {
      this.#fault(2, `this release of irpad reads version 1 of the lesson format, but the file says “${version}”`);
      return "";
    }
    return front ? front[0].replace(/.+/g, "") + text.slice(front[0].length) : text;
  }

  #step({ title, line, blocks, sections }: Section, inherited: Attempt): Step {
    for (const part of sections) {
      if (!PARTS.includes(part.title)) {
        this.#fault(
          part.line,
          `expected one of ${PARTS.join(", ")}, but found “${part.title}”; other headings take ####`,
        );
      } else if (sections.find((other) => other.title === part.title) !== part) {
        this.#fault(part.line, `this step has a ${part.title} already`);
      }
    }
    const [start, ...parts] = PARTS.map((name) => sections.find((part) => part.title === name));
    const [checks, hints, solution, wrong, other] = parts;
    this.#allowOnly(start, (block) => isList(block) || block.head.type === "fence", "a list of settings, and fences");
    for (const part of [checks, hints, wrong, other]) this.#allowOnly(part, isList, "a list");

    // New IR starts afresh, and does not take over the dialect or the pipeline of the step before.
    const hasOwnText = start?.blocks.some(({ head }) => /^(mlir|pir)$/.test(head.info.trim()));
    const starter = this.#attempt(start, hasOwnText ? { text: "" } : inherited);
    const step = { id: slugOf(title), title, line, prose: tokensOf(blocks), starter, look: this.#look(start, starter) };
    if (checks && solution) {
      if (itemsOf(checks).length === 0) this.#fault(checks.line, "expected a list of checks");
      const solved = this.#attempt(solution, starter);
      const exercise: Exercise = {
        checks: itemsOf(checks).flatMap((item) => this.#check(item) ?? []),
        hints: itemsOf(hints).map((item) => tokensOf(partsOf(item))),
        solution: solved,
        solutionProse: tokensOf(solution.blocks),
        solutionLine: solution.line,
        wrongAnswers: itemsOf(wrong).map((item) => this.#trialAnswer(item, solved)),
        otherAnswers: itemsOf(other).map((item) => this.#trialAnswer(item, solved)),
      };
      return { ...step, exercise };
    }

    const stray = parts.find((part) => part !== undefined);
    if (stray) this.#fault(stray.line, `an exercise needs a “### ${checks ? "Solution" : "Checks"}” too`);
    return step;
  }

  #allowOnly(section: Section | undefined, isAllowed: (block: Block) => boolean, what: string): void {
    const stray = section?.blocks.find((block) => !isAllowed(block));
    if (stray) this.#fault(stray.line, `${section?.title} holds only ${what}; prose goes under the step's title`);
  }

  /** answer ::= `-` sentence (fence | `- pipeline:` passes)+ */
  #trialAnswer(item: Block, solution: Attempt): TrialAnswer {
    const faultsBefore = this.faults.length;
    const attempt = this.#attempt({ blocks: partsOf(item) }, solution);
    if (attempt === solution && this.faults.length === faultsBefore) {
      this.#fault(
        item.line,
        "an answer is a sentence and then, indented, a fence or a pipeline that changes the solution",
      );
    }
    return { line: item.line, attempt };
  }

  /** check ::= `- [ ]` sentence code-span fence? */
  #check(item: Block): Check | undefined {
    const [paragraph, probe, ...rest] = partsOf(item);
    const sentence = inlineOf(paragraph).slice(0, -1);
    const rule = inlineOf(paragraph).at(-1);
    if (sentence[0]) sentence[0].content = sentence[0].content.replace(/^\[[ x]\] */, "");
    if (rule?.type !== "code_inline" || plainText(sentence).trim() === "") {
      this.#fault(item.line, "a check is a sentence and then its rule, as in “- [ ] It verifies. `no errors`”");
      return undefined;
    }
    if (probe && (probe.head.type !== "fence" || rest.length > 0)) {
      this.#fault(probe.line, "only one fence of IR may follow a check's rule");
    }
    return { line: item.line, sentence, rule: rule.content, ...(probe && { probe: probe.head.content }) };
  }

  /** `base`, changed by the section's fences and its pipeline. */
  #attempt(section: Blocks | undefined, base: Attempt): Attempt {
    let attempt = base;
    for (const { head, line } of section?.blocks.filter(({ head }) => head.type === "fence") ?? []) {
      const [, language, isDialect] = /^(mlir|pir|diff)( +dialect)?$/.exec(head.info.trim()) ?? [];
      if (!language) {
        this.#fault(line, "expected a fence of mlir, pir or diff, and after that at most the word “dialect”");
        continue;
      }
      const key = isDialect ? "irdl" : "text";
      const text = language === "diff" ? applyDiff(attempt[key] ?? "", head.content) : head.content;
      if (typeof text !== "string") this.#fault(line + text.line, text.message);
      else attempt = { ...attempt, [key]: text, ...(language === "pir" && { syntax: "pir" }) };
    }
    const pipeline = itemsOf(section)
      .map(settingOf)
      .find(({ key }) => key === "pipeline");
    return pipeline ? { ...attempt, pipeline: pipeline.value } : attempt;
  }

  #look(start: Section | undefined, starter: Attempt): Look {
    let look: Look = {};
    for (const { key, value, line } of itemsOf(start).map(settingOf)) {
      if (key === "view" || key === "colour") {
        if (!CHOICES[key]?.includes(value)) {
          this.#fault(line, `expected one of ${CHOICES[key]?.join(", ")}, but found “${value}”`);
        }
        look = { ...look, [key]: value };
      } else if (key === "select") {
        if (!starter.text.includes(value)) this.#fault(line, `the starter has no “${value}” to select`);
        look = { ...look, select: value };
      } else if (key === "devices") {
        look = { ...look, devices: value.split(/[\s,]+/).filter(Boolean) };
      } else if (key !== "pipeline") {
        this.#fault(line, "expected a setting: view, select, colour, devices or pipeline, a colon, and its value");
      }
    }
    return look;
  }
}

/** setting ::= `-` key `:` value */
function settingOf(item: Block): { key: string; value: string; line: number } {
  const [, key = "", value = ""] = /^(\w+): *(.*)/.exec(plainText(inlineOf(partsOf(item)[0]))) ?? [];
  return { key, value, line: item.line };
}
