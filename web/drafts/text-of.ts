import { DecodingError, decodeText } from "../../wasm/src/decoding";
import { query } from "../engine/client";

/** As `decodeText`, but it rejects with a whole message, which names the format of a binary file that is known. */
export async function textOf(name: string, bytes: Uint8Array, isCut = false): Promise<string> {
  try {
    return decodeText(bytes, isCut);
  } catch (error) {
    if (!(error instanceof DecodingError)) throw error;
    const advice = (await query("adviceOnFormat", [error.start]).catch(() => undefined))?.value;
    throw new Error(advice ? `“${name}” does not open: ${advice}.` : `“${name}” ${error.message}.`);
  }
}
