// ResNet-50's GraphDef against its own text in the page, how decoding grows, and the memory that a frozen graph takes.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createEngine } from "../../dist/index.js";
import { startSite } from "../browser/site.mjs";
import { field, weights } from "../support/protobuf.mjs";
import { row } from "./table.mjs";
import { median, milliseconds } from "./timing.mjs";

const RUNS = 7;
const MAX_PAGE_RATIO = 2;
const MAX_TIME_FACTOR = 13;
const MAX_MEMORY_RATIO = 1.25;

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const ms = (time) => `${time.toFixed(0)} ms`;

function report(label, ours, other, ratio, target) {
  row(label, ours, other, ratio.toFixed(2), `≤ ${target}`);
  return ratio <= target;
}

/** Runs in the page. It reads the clock when a file is chosen, and once a frame has had a box in it. */
function watchForGraph() {
  window.timeToGraph = new Promise((resolve) => {
    addEventListener(
      "change",
      ({ timeStamp }) => {
        new MutationObserver((_, observer) => {
          if (!document.querySelector("[data-op], [data-group]")) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        }).observe(document, { childList: true, subtree: true });
      },
      { capture: true },
    );
  });
}

/** On a first visit, so the readers' download counts. */
async function timeToGraph({ browser, url }, buffer) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
  try {
    await page.goto(url, { waitUntil: "networkidle" });
    await page.getByRole("button", { name: "New", exact: true }).click();
    await page.waitForFunction(() => !document.querySelector("[data-op], [data-group]"));
    await page.evaluate(watchForGraph);
    await page.locator("input[type=file]").setInputFiles({ name: "model", mimeType: "", buffer });
    return await page.evaluate(() => window.timeToGraph);
  } finally {
    await page.close();
  }
}

async function comparePages(...files) {
  const site = await startSite();
  const times = files.map(() => []);
  try {
    for (let run = 0; run < RUNS; run++) {
      for (const [at, file] of files.entries()) times[at].push(await timeToGraph(site, file));
    }
  } finally {
    await site.close();
  }
  return times.map(median);
}

/** Copies of a graph under other names. All of its nodes are in the scope `resnet50_1`, but for the first and the last. */
function copiesOf(graph, count) {
  const copy = (_, at) => Buffer.from(graph.toString("latin1").replaceAll("resnet50_1", `resnet50_${at}`), "latin1");
  return Buffer.concat(Array.from({ length: count }, copy));
}

/** The peak of the command's memory on a frozen graph of `megabytes`, and the file's size. */
function memoryFor(megabytes) {
  const folder = mkdtempSync(join(tmpdir(), "irpad-"));
  try {
    const path = join(folder, "frozen.pb");
    appendFileSync(path, Buffer.concat([weights("bias", 400), field(2)]));
    for (let at = 0; at < megabytes / 4; at++)
      appendFileSync(path, weights(`w${at}`, 4e6, { valuesField: 4 + (at % 2) }));
    const peak = "data:text/javascript,process.on('exit', () => console.log(process.resourceUsage().maxRSS))";
    const args = ["--import", peak, beside("../../dist/cli.js"), "verify", path];
    return { peak: 1024 * Number(execFileSync(process.execPath, args, { stdio: "pipe" })), size: statSync(path).size };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function measure() {
  const engine = await createEngine();
  const path = beside("resnet50.pb");
  const graph = readFileSync(path);
  const tenGraphs = copiesOf(graph, 10);
  const rounds = Array.from({ length: RUNS }, () =>
    [graph, tenGraphs].map((file) => milliseconds(() => engine.decode(file))),
  );
  const [once, tenTimes] = [0, 1].map((at) => median(rounds.map((round) => round[at])));
  const [fromFile, fromText] = await comparePages(graph, Buffer.from(engine.decode(graph).text));
  const [empty, frozen] = [memoryFor(0), memoryFor(500)];
  const [grown, size] = [frozen.peak - empty.peak, frozen.size].map((bytes) => bytes / 1e6);

  row("", "irpad", "beside", "ratio", "target");
  const verdicts = [
    report("First graph: GraphDef, and its text", ms(fromFile), ms(fromText), fromFile / fromText, MAX_PAGE_RATIO),
    report("Decoding: ten times, and once", ms(tenTimes), ms(once), tenTimes / once, MAX_TIME_FACTOR),
    report("Frozen graph: memory, and file", `${grown | 0} MB`, `${size | 0} MB`, grown / size, MAX_MEMORY_RATIO),
  ];
  const python = process.env.TF_PYTHON;
  if (python) {
    const theirs = Number(execFileSync(python, [beside("time_graph_def.py"), path], { stdio: "pipe" }));
    row("Decoding, and convert_graph_def", ms(once), ms(theirs), (once / theirs).toFixed(2));
  } else {
    console.log("To time convert_graph_def too, set $TF_PYTHON to a Python that has TensorFlow.");
  }
  return verdicts.every(Boolean);
}
