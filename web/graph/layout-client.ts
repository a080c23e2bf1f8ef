// The page's side of the layout worker.

import { wrap } from "comlink";
import { asset } from "../design/asset";
import { formatNumber } from "../design/format";
import { announce, Cancelled } from "../state/progress";
import type { Drawing, Structure } from "./layout/structure";
import type { Layout } from "./layout.worker";

/** A layout that is no longer wanted may take this long to finish. Then a fresh worker is quicker than waiting. */
const patienceMs = 400;

/** A worker that was killed says nothing. A live one answers well within this, and may first have to load. */
const silenceMs = { loading: 30_000, running: 3000, perBoxOrEdge: 1 };

class LayoutWorker {
  readonly #worker = new Worker(asset("layout.worker.js"), { type: "module" });
  readonly #layout = wrap<Layout>(this.#worker);
  #reject: ((reason: Error) => void) | undefined;
  #hasAnswered = false;
  isDead = false;

  constructor() {
    this.#worker.addEventListener("error", (event) => this.stop(new Error(event.message || "its script did not load")));
  }

  draw(structure: Structure): Promise<Drawing> {
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      this.#layout.draw(structure).then((drawing) => {
        this.#hasAnswered = true;
        resolve(drawing);
      }, reject);
    });
  }

  /** As `draw`, but it takes a long silence for death. */
  drawInTime(structure: Structure): Promise<Drawing> {
    const allowance = (structure.boxes.length + structure.edges.length) * silenceMs.perBoxOrEdge;
    const wait = allowance + (this.#hasAnswered ? silenceMs.running : silenceMs.loading);
    const timer = setTimeout(() => this.stop(new Error("it stopped answering")), wait);
    return this.draw(structure).finally(() => clearTimeout(timer));
  }

  stop(reason: Error): void {
    this.isDead = true;
    this.#worker.terminate();
    this.#reject?.(reason);
  }
}

// Started at once, so that it loads while the engine reads the text.
let worker = new LayoutWorker();
let queue: Promise<unknown> = Promise.resolve();
let last: { signature: string; drawing: Drawing } | undefined;

/** A worker that dies is replaced, once. Its successor may take any time, in case the first was only slow. */
async function drawOrRestart(structure: Structure, abort: AbortSignal): Promise<Drawing> {
  if (worker.isDead) worker = new LayoutWorker();
  try {
    return await worker.drawInTime(structure);
  } catch (error) {
    if (!worker.isDead || abort.aborted || error instanceof Cancelled) throw error;
    worker = new LayoutWorker();
    return worker.draw(structure);
  }
}

/** Gives undefined if `abort` fires first. Requests wait their turn here, so stale ones are never sent. */
export function layOut(structure: Structure, abort: AbortSignal): Promise<Drawing | undefined> {
  const signature = JSON.stringify(structure);
  const run = async () => {
    if (abort.aborted) return undefined;
    if (last?.signature === signature) return last.drawing;
    let timer: ReturnType<typeof setTimeout> | undefined;
    abort.onabort = () => {
      timer = setTimeout(() => worker.stop(new Error("it was no longer wanted")), patienceMs);
    };
    const label = `Laying out ${formatNumber(structure.boxes.length)} boxes`;
    const done = announce({ label, cancel: () => worker.stop(new Cancelled()) });
    try {
      last = { signature, drawing: await drawOrRestart(structure, abort) };
      return abort.aborted ? undefined : last.drawing;
    } catch (error) {
      if (abort.aborted) return undefined;
      throw error;
    } finally {
      abort.onabort = null;
      clearTimeout(timer);
      done();
    }
  };
  const result = queue.then(run);
  queue = result.catch(() => {});
  return result;
}
