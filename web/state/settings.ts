import type { OpenOptions } from "../../wasm/src/types";

/** What belongs to a text without being written in it. Drafts keep it and links carry it, under these keys. */
export interface Settings extends Readonly<Pick<OpenOptions, "syntax" | "irdl">> {
  readonly pipeline?: string;
}

/** Picks the settings out of a link, a file or a stored draft, none of which is trusted. */
export function settingsIn({ syntax, irdl, pipeline }: { [Key in keyof Settings]?: unknown } = {}): Settings {
  return {
    ...((syntax === "mlir" || syntax === "pir" || syntax === "hlo") && { syntax }),
    // An editor counts every kind of line break as one unit, and the engine must count as it does.
    ...(typeof irdl === "string" && irdl !== "" && { irdl: irdl.replace(/\r\n?/g, "\n") }),
    ...(typeof pipeline === "string" && pipeline !== "" && { pipeline }),
  };
}
