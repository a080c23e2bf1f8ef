import { createEngine } from "../src/index.ts";
import { MAX_LINK_LENGTH } from "../src/limits.ts";
import { encodeLink, LinkError } from "../src/link.ts";
import type { ReadFlags } from "./files.ts";
import { readInput, readIrdl, UsageError } from "./input.ts";

export async function link(
  path: string,
  { base, irdl, syntax = "auto" }: ReadFlags & { base: string },
): Promise<number> {
  if (!URL.canParse(base))
    throw new UsageError(`--base takes a whole URL, such as https://example.org/, not "${base}"`);
  const dialects = await readIrdl(irdl, [path]);
  const { name, text, state } = await readInput(path, await createEngine());
  const url = new URL(base);
  url.hash = "";
  try {
    const settings = { ...(syntax !== "auto" && { syntax }), ...(dialects && { irdl: dialects.text }) };
    const address = url.href + (await encodeLink({ ...state, text, ...settings }));
    console.log(address);
    if (address.length > MAX_LINK_LENGTH) {
      console.error(
        `warning: this link has ${address.length} characters, more than Firefox opens; send the file instead`,
      );
    }
  } catch (error) {
    throw error instanceof LinkError ? new UsageError(`${name} is too large: a link holds 64 MB at most`) : error;
  }
  return 0;
}
