import assert from "node:assert/strict";
import test from "node:test";
import { eventually, exampleText, openApp } from "./harness.mjs";

const clean = exampleText("gpu.mlir");

test("a quoted log of unknown dialects is drawn, and a binary file is named", async (t) => {
  const pasted = `It fails on this:\n${clean.replace(/^(?=.)/gm, "> [09:26:53] ")}`;
  const app = await openApp(t, { text: pasted });
  await app.settled();
  assert.match(await app.verdict.innerText(), /^13 ops · 7 ops not verified$/);
  assert.match(await app.problems.innerText(), /skipped the text around the IR, '>' quoting and log prefixes/);
  await app.page.locator(".cm-skipped", { hasText: "It fails on this:" }).waitFor();
  await app.editor.locator(".syntax-op", { hasText: "vector.load" }).first().waitFor();
  await app.page.locator('[data-op="vector.load"]').first().waitFor();

  await app.selectText("gpu.launch");
  await app.page.getByRole("region", { name: "Inspector" }).getByText("read loosely").waitFor();
  await app.assertAccessible();

  await app.problems.getByRole("button", { name: "Remove what was skipped" }).click();
  await eventually(async () => assert.equal(await app.text(), clean));
  await app.page.locator(".cm-skipped").first().waitFor({ state: "detached" });

  await app.drop("main.ll", "define i32 @main() {\n  ret i32 0\n}\n");
  assert.match(await app.problems.innerText(), /LLVM IR/);
  await app.page.getByRole("tabpanel").getByText("LLVM IR").waitFor();

  await app.drop("one.mlir", `// -----// IR Dump After CSE (cse) //----- //\n${clean}`);
  await app.page.getByRole("list", { name: "Legend" }).getByText("not verified").waitFor();
  assert.equal(await app.page.getByRole("tab", { name: "Diff" }).count(), 0, "one dump is no log");
});

test("a compiler's message is shown on its op, and a string is unwrapped by its fix", async (t) => {
  const ir = "func.func @f(%x: i32) -> i32 {\n  %s = arith.addi %x, %x : i32\n  return %s : i32\n}\n";
  const said = "a.mlir:2:8: error: failed to legalize operation\n  %s = arith.addi %x, %x : i32\n       ^\n";
  const app = await openApp(t, { text: `$ cat a.mlir\n${ir}$ opt a.mlir\n${said}` });
  await app.problems.getByText("the compiler's error: failed to legalize operation").click();
  await app.page.getByRole("region", { name: "Inspector" }).getByText("arith.addi").first().waitFor();

  await app.drop("ir.txt", JSON.stringify(ir));
  await app.problems.getByRole("button", { name: "Unwrap the IR" }).click();
  await eventually(async () => assert.equal(await app.text(), ir));
});
