// Converts one file, and ends. The readers are downloaded with this worker, and the file's bytes go with it.
import { expose } from "comlink";
import { decode } from "../../wasm/src/files/decode";
import type { Decoded } from "../../wasm/src/types";
import { moduleOf } from "../engine/module-of";
import type { Parts } from "../engine/parts";

const SLICE_BYTES = 8 * 1024 * 1024;

let bytes = new Uint8Array();

const converter = {
  async read(file: Blob, onProgress: (share: number) => void): Promise<void> {
    bytes = new Uint8Array(file.size);
    for (let at = 0; at < file.size; at += SLICE_BYTES) {
      onProgress(at / file.size);
      bytes.set(new Uint8Array(await file.slice(at, at + SLICE_BYTES).arrayBuffer()), at);
    }
  },

  /** It fails for lack of a part as the engine does, and may then be called again. */
  async convert(parts: Parts): Promise<Decoded> {
    return decode(await moduleOf(parts), bytes);
  },
};

export type Converter = typeof converter;

expose(converter);
