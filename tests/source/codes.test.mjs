import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { parsePage, readCatalogue } from "../../scripts/lib/catalogue.mjs";
import { filesIn, root } from "../../scripts/lib/shell.mjs";

const { entries, faults } = readCatalogue();
const declared = entries.map((entry) => entry.code);

/** From each code that the core raises to a file that does. */
const raised = new Map(
  filesIn("core", /\.(h|cpp|inc)$/).flatMap((path) => {
    const source = readFileSync(join(root, path), "utf8").replace(/^ *\/\/.*$/gm, "");
    return [...source.matchAll(/"([^"\n]+)"_code\b/g)].map((match) => [match[1], path]);
  }),
);

test("every entry of docs/diagnostics is well formed", () => {
  assert.deepEqual(faults, []);
});

test("no code is declared twice", () => {
  const repeated = declared.filter((code, index) => declared.indexOf(code) !== index);
  assert.deepEqual(repeated, []);
});

test("every code that the core raises is declared", () => {
  const undeclared = [...raised].filter(([code]) => !declared.includes(code)).map((pair) => pair.join(" in "));
  assert.deepEqual(undeclared, []);
});

test("every declared code is raised by the core", () => {
  const unused = declared.filter((code) => !raised.has(code));
  assert.deepEqual(unused, []);
});

test("an entry is read into its parts", () => {
  const examples = "```mlir failing\nbad\n```\n\n```mlir mended\ngood\n```\n";
  const page = `# Title\n\n## a-b\n\nInvariant of \`x.y\`, \`z\`: Two\nlines.\n\nWhy.\n\n${examples}\n## c\n\nWhy.\n`;
  assert.deepEqual(parsePage("demo", page), {
    entries: [
      {
        code: "a-b",
        area: "demo",
        invariant: { kinds: ["x.y", "z"], sentence: "Two lines." },
        explanation: "Why.",
        failing: "bad\n",
        mended: "good\n",
      },
    ],
    faults: ['docs/diagnostics/demo.md: "c" has no failing example'],
  });
});
