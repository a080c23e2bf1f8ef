import assert from "node:assert/strict";
import test from "node:test";
import { Text } from "@codemirror/state";
import fc from "fast-check";
import { importSource } from "../support/source.mjs";

const { changedLines } = await importSource("web/engine/changed-lines.ts");

test("the worker is sent whole lines that turn its text into the editor's", () => {
  const lines = fc.array(fc.constantFrom("", "a", "ab", "b"), { minLength: 1, maxLength: 6 }).map(Text.of);
  const holds = (before, after) => {
    const { from, to, insert } = changedLines(before, after);
    assert.ok(from <= to);
    assert.equal(before.sliceString(0, from) + insert + before.sliceString(to), after.toString());
    for (const edge of [from, from + insert.length]) {
      const line = after.lineAt(edge);
      assert.ok(edge === line.from || edge === line.to);
    }
  };
  fc.assert(fc.property(lines, lines, holds), { seed: 1, numRuns: 2000 });
});

test("a keystroke sends only its line", () => {
  const before = Text.of(Array.from({ length: 5000 }, (_, i) => `line ${i}`));
  const { from, to } = before.line(2001);
  assert.deepEqual(changedLines(before, before.replace(to, to, Text.of(["x"]))), { from, to, insert: "line 2000x" });
});
