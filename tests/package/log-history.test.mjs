// What each step of a log is compared with, and what counts as a change.
import assert from "node:assert/strict";
import test from "node:test";
import { loadPageModule, withDocument } from "../support/module.mjs";

const module = await loadPageModule();

const dump = (pass, ir) => `// -----// IR Dump After ${pass} //----- //\n${ir}\n`;
const run = (...ops) =>
  `func.func @run(%a: i32) {\n${ops.map((op, n) => `%${n} = my.${op} %a : i32\n`).join("")}return\n}\n`;
const named = (name, body) => `module @${name} {\n${body}}\n`;
const nested = (...bodies) => `module {\n${bodies.map((body, n) => named(`m${n}`, body)).join("")}}\n`;
const changesIn = (...dumps) =>
  module.logSteps(dumps.join(""), true).map(({ change, isUncertain }) => change + (isUncertain ? "?" : ""));

test("symbols of one name are told apart by what they hold", () => {
  const [first, second] = [run("add", "dead"), run("mul", "dead")];
  assert.deepEqual(
    changesIn(
      dump("A", nested(first, second)),
      dump("B", second),
      dump("B", run("add")),
      dump("C", nested(run("add"), second)),
    ),
    ["unknown", "unchanged", "changed", "unchanged"],
  );
});

test("a baseline that the log leaves open is uncertain", () => {
  assert.equal(changesIn(dump("A", nested(run("add"), run("mul"))), dump("B", run("other")))[1], "changed?");
  assert.equal(changesIn(dump("A", run("add")), dump("A", run("mul")))[1], "changed?");
  assert.equal(changesIn(dump("A", run("add")), dump("B", run("mul")))[1], "changed");
});

test("each of two twins goes through a pass", () => {
  const [before, after] = [run("add", "dead"), run("add")];
  assert.deepEqual(
    changesIn(dump("A", nested(before, before)), dump("B", after), dump("B", after), dump("C", nested(after, after))),
    ["unknown", "changed", "changed?", "unchanged"],
  );
});

test("two nested modules are not taken for each other", () => {
  const [first, second] = [run("add", "sub"), run("mul", "div")];
  assert.deepEqual(
    changesIn(dump("A", named("m0", first)), dump("A", named("m1", second)), dump("B", nested(first, second))),
    ["unknown", "unknown", "unchanged"],
  );
});

const compared = (earlier, later) =>
  withDocument(module, earlier, (before) =>
    withDocument(module, later, (after) => {
      const { text, signs } = module.diffTexts(before, after);
      const lines = text.split("\n").flatMap((line, at) => (signs[at] === " " ? [] : signs[at] + line.trim()));
      return { ...module.findChanges(before, after).counts, lines };
    }),
  );

test("an op has moved if it leaves a loop, but not if its loop is replaced or a like one goes", () => {
  const loop = (kind, ...ops) =>
    `"my.${kind}"() ({\n${ops.map((op) => `"my.${op}"() : () -> ()\n`).join("")}}) : () -> ()\n`;
  const [a, b] = ['"my.a"() : () -> ()', '"my.b"() : () -> ()'];
  assert.deepEqual(compared(loop("for", "a", "b", "c"), `${a}\n${b}\n${loop("for", "c")}`), {
    added: 0,
    changed: 0,
    removed: 0,
    moved: 2,
    lines: [`+${a}`, `+${b}`, `-${a}`, `-${b}`],
  });
  assert.equal(compared(loop("for", "a"), loop("while", "a")).moved, 0);
  for (const kept of ["a", "b"])
    assert.equal(compared(loop("for", "a") + loop("for", "b"), loop("for", kept)).moved, 0);
});
