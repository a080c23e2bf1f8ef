// A program written against the first release, which uses every field of its types. It must always compile.
import {
  applyEdits,
  createEngine,
  type Decoded,
  type Diagnostic,
  type Document,
  type FileFormat,
  type ShardingReason,
  type Tiles,
  type ValueRef,
  type ValueSharding,
} from "irpad";

const engine = await createEngine({ wasm: new URL("irpad.wasm", import.meta.url) });
const doc: Document = engine.open("", { strict: true, syntax: "auto", irdl: "" }).run("cse");
for (const syntax of ["mlir", "pir", "hlo"] as const) engine.open("", { syntax }).dispose();

const strings: (string | undefined)[] = [doc.print({ generic: true, locations: true })];
const numbers: (number | undefined)[] = [];
const booleans: boolean[] = [doc.hasSparseOperand(0), doc.hasOnlySparseOperands(0)];

function take({ severity, code, message, line, column, endLine, endColumn, source, constraint }: Diagnostic): void {
  strings.push({ error: "e", warning: "w", note: "n" }[severity], code, message, source);
  numbers.push(line, column, endLine, endColumn, constraint?.line, constraint?.column);
}
doc.diagnostics().forEach(take);

for (const { kind, line, loose, name, requestedDevice, assignedDevice } of doc.operations()) {
  strings.push(kind, name, requestedDevice, assignedDevice);
  numbers.push(line);
  booleans.push(loose);
}

for (const { from, to, insert } of [...doc.setAttribute(0, "a", "1"), ...doc.setAttribute(0, "a", null)]) {
  strings.push(insert);
  numbers.push(from, to);
}

const { op, indices, values, denseShape } = doc.sparseComponents({ op: 0, result: 0 });
const refs: ValueRef[] = [indices, values, denseShape, { op, operand: 0 }, { op, argument: 0, region: 0, block: 0 }];
booleans.push(...refs.map((ref) => doc.isSparse(ref)));

const split: ValueSharding | null = doc.sharding({ op: 0, result: 0 });
const reasons: ShardingReason[] = doc.explainSharding({ op: 0, result: 0 });
strings.push(
  ...(split?.axes.flat() ?? []),
  ...reasons.flatMap(({ sentence, steps }) => [sentence, ...steps.map(({ text }) => text)]),
);
booleans.push(split?.inferred ?? false);

const decoded: Decoded = engine.decode(new Uint8Array());
const fileFormat: FileFormat = decoded.format;
strings.push(fileFormat, decoded.text, ...(decoded.notes ?? []));
booleans.push(decoded.incomplete ?? false);

for (const { title, text, line } of engine.split("")) {
  strings.push(title, text);
  numbers.push(line);
}

for (const { value, diagnostics } of [engine.parseAttribute(""), engine.parseType("")]) {
  strings.push(value?.kind, value?.text, value?.type);
  diagnostics.forEach(take);
}

const device = engine.parseDeviceName("");
strings.push(device?.job, device?.type);
numbers.push(device?.replica, device?.task, device?.index);

for (const kind of ["dtensor", "hlo", "sdy"] as const) {
  const tiles: Tiles | null = engine.tiles({ kind, sharding: "", shape: [1], mesh: "", deviceCount: 1 });
  for (const [start, stop] of tiles?.[0] ?? []) numbers.push(start, stop);
}

{
  const walked = engine.open("");
  const { kind, operands, results, attributes, range } = walked.operation(0);
  strings.push(kind, results[0]?.type, attributes.name);
  numbers.push(range?.from, ...operands.flatMap((value) => (value ? walked.users(value) : [])).map(({ op }) => op));
  for (const { fixes } of walked.diagnostics()) strings.push(applyEdits("", fixes[0]?.edits ?? []));
  booleans.push(walked.check("no errors").holds);
  walked[Symbol.dispose]();
}
