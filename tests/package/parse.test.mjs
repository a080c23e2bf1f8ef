import assert from "node:assert/strict";
import test from "node:test";
import { createEngine } from "irpad";

const engine = await createEngine();

test("parseAttribute gives the kind, the printed text and the type", () => {
  assert.deepEqual(engine.parseAttribute("0x10 : i32"), {
    value: { kind: "builtin.integer", text: "16 : i32", type: "i32" },
    diagnostics: [],
  });
  assert.deepEqual(engine.parseAttribute("{b, a}").value, { kind: "builtin.dictionary", text: "{a, b}" });
});

test("a type is a type to parseType, and a type attribute to parseAttribute", () => {
  assert.deepEqual(engine.parseType("tensor< 2 x f32 >").value, { kind: "builtin.tensor", text: "tensor<2xf32>" });
  assert.equal(engine.parseAttribute("f32").value.kind, "builtin.type");
  assert.equal(engine.parseType("1 : i32").value, null);
});

test("an error leaves no value, and a warning does", () => {
  const outcome = (text) => {
    const { value, diagnostics } = engine.parseAttribute(text);
    return [value?.text, diagnostics.map(({ severity, line, column }) => `${severity} ${line}:${column}`)];
  };
  assert.deepEqual(outcome("[1,\n 256 : i8]"), [undefined, ["error 2:2"]]);
  assert.deepEqual(outcome("1 2"), [undefined, ["error 1:3"]]);
  assert.deepEqual(outcome(""), [undefined, ["error 1:1"]]);
  assert.deepEqual(outcome("255 : i8"), ["-1 : i8", ["warning 1:1"]]);
});
