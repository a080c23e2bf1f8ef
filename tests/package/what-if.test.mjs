import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { importSource } from "../support/source.mjs";

const { loadModule, openDocument } = await importSource("wasm/src/module.ts");
const module = await loadModule();

const folder = new URL("../../web/examples/files/", import.meta.url);
const asWritten = { place: false, devices: [], soft: false, cpuOnly: [] };
const whatIf = { place: true, devices: [], soft: true, cpuOnly: ["Const"] };

/** By name, as devices that are left idle are not in the text. */
function picture(document, scenario) {
  const { devices, transfers, opsWithoutDevice } = module.surveyDevices(document, scenario, 0);
  const look = { mode: "effective", grouping: "scope", colorBy: "", opened: [], closed: [], depth: 0, middle: 0 };
  const { shades, unshaded, crossings } = module.graphView(document, { ...look, scenario });
  const busy = (all) => all.filter(({ ops }) => ops > 0).map(({ name, ops }) => [name, ops]);
  assert.deepEqual([busy(shades), unshaded], [busy(devices), opsWithoutDevice], "the legend and the survey agree");
  const routes = transfers.map((route) => ({ ...route, from: devices[route.from].name, to: devices[route.to].name }));
  return { devices: busy(devices), opsWithoutDevice, routes, crossings };
}

for (const file of readdirSync(folder).filter((name) => /\.(tfg?|executor)\.mlir$|^two-devices/.test(name))) {
  test(`applying a what-if to ${file} gives what it showed`, () => {
    const text = readFileSync(new URL(file, folder), "utf8");
    const before = openDocument(module, text);
    // Soft placement keeps the job and the task of a request, so each task keeps its first CPU and gains a GPU.
    const supposed = module.surveyDevices(before, whatIf, 0).devices.map(({ name }) => name);
    const cpus = supposed.filter((name) => name.endsWith("CPU:0"));
    const scenario = { ...whatIf, devices: [...cpus, ...cpus.map((name) => name.replace("CPU:0", "GPU:7"))] };
    const { edits, refusal } = module.applyPlacement(before, scenario);
    assert.equal(refusal, "");
    const applied = edits.reduceRight((it, { from, to, insert }) => it.slice(0, from) + insert + it.slice(to), text);
    const after = openDocument(module, applied);
    assert.equal(after.summary().errors, 0);
    assert.deepEqual(picture(after, asWritten), picture(before, scenario));
    for (const document of [before, after]) document.delete();
  });
}
