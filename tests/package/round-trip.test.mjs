import assert from "node:assert/strict";
import test from "node:test";
import { createEngine } from "irpad";
import { generate, inOp } from "../differential/generator.mjs";

const engine = await createEngine();

function read(file) {
  const doc = engine.open(file);
  const diagnostics = doc.diagnostics();
  const printed = diagnostics.some(({ severity }) => severity === "error") ? undefined : doc.print();
  doc.dispose();
  return { codes: diagnostics.map(({ code }) => code), printed };
}

/** Two uses of one `distinct` number are refused unless they hold the very same handle. */
function areOneHandle(aliases, first, second) {
  return read(aliases + inOp(`[distinct[0]<${first}>, distinct[0]<${second}>]`)).printed !== undefined;
}

test("the check of identity tells attributes apart", () => {
  assert.ok(areOneHandle("", "16 : i32", "0x10 : i32"));
  assert.ok(!areOneHandle("", "0.0", "-0.0"));
});

test("printing and parsing a generated attribute gives the same handle", () => {
  let valid = 0;
  for (const text of generate(1, 2000, { lossless: true })) {
    const { printed } = read(inOp(text));
    if (!printed) continue;
    valid++;
    const [, aliases, attribute] = printed.match(/^(.*)module \{\n {2}"demo.op"\(\) \{value(?: = (.*))?\} : /s);
    assert.ok(areOneHandle(aliases, text, attribute ?? "unit"), `${text}\nprints as\n${printed}`);
  }
  assert.ok(valid > 1800, `only ${valid} are valid`);
});

test("a nearly valid attribute is refused, or prints with no literal that changes again", () => {
  const results = generate(2, 2000).map((text) => ({ text, ...read(inOp(text)) }));
  const accepted = results.filter(({ printed }) => printed);
  assert.ok(accepted.length > 1000 && accepted.length < 1800, `${accepted.length} are accepted`);
  for (const { text, printed } of accepted) {
    const changes = read(printed).codes.filter((code) => code === "integer-wraps" || code === "float-out-of-range");
    assert.deepEqual(changes, [], `${text}\nprints as\n${printed}`);
  }
});
