import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { Decoded } from "../../wasm/src/types";
import { asset } from "../design/asset";
import { formatBytes, messageOf } from "../design/format";
import { currentParts, downloadMissingPart, downloadWholeCode } from "../engine/parts";
import { announce, Cancelled } from "../state/progress";
import type { Converter } from "./convert.worker";

async function convertWithParts(converter: Remote<Converter>): Promise<Decoded> {
  const parts = await currentParts();
  return converter.convert(parts).catch(async (error: unknown) => {
    await (downloadMissingPart(error, parts) ?? Promise.reject(error));
    return convertWithParts(converter);
  });
}

/**
 * Turns a model into text, in a worker. Rejects with Cancelled, or with a whole message.
 *
 * @param subject  what that message starts with
 */
export function convert(file: Blob, subject: string): Promise<Decoded> {
  const worker = new Worker(asset("convert.worker.js"), { type: "module" });
  const converter = wrap<Converter>(worker);
  const reading = `Reading ${formatBytes(file.size)}`;
  const label = signal(reading);
  const showShare = (share: number) => {
    label.value = `${reading}: ${Math.round(100 * share)}%`;
  };
  const work = async () => {
    await Promise.all([converter.read(file, proxy(showShare)), downloadWholeCode()]);
    label.value = "Converting it to text";
    return convertWithParts(converter);
  };

  let endNotice = () => {};
  return new Promise<Decoded>((resolve, reject) => {
    const fail = (error: unknown) => {
      const isOfFile = error instanceof Error && error.name === "DecodingError";
      reject(new Error(`${subject} ${isOfFile ? "" : "could not be converted: "}${messageOf(error)}.`));
    };
    worker.addEventListener("error", (event) => fail(event.message || "its reader did not download"));
    endNotice = announce({
      get label() {
        return label.value;
      },
      cancel: () => reject(new Cancelled()),
    });
    work().then(resolve, fail);
  }).finally(() => {
    endNotice();
    worker.terminate();
  });
}
