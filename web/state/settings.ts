import type { Settings } from "../../wasm/editing/workspace";

export type { Settings };

const areArguments = (args: unknown): args is string[] =>
  Array.isArray(args) && args.every((text) => typeof text === "string") && args.some(Boolean);

/** Picks the settings out of a link, a file or a stored draft, none of which is trusted. */
export function settingsIn(stored: { [Key in keyof Settings]?: unknown } = {}): Settings {
  const { syntax, irdl, pipeline, entry, args } = stored;
  return {
    ...((syntax === "mlir" || syntax === "pir" || syntax === "hlo") && { syntax }),
    // An editor counts every kind of line break as one unit, and the engine must count as it does.
    ...(typeof irdl === "string" && irdl !== "" && { irdl: irdl.replace(/\r\n?/g, "\n") }),
    ...(typeof pipeline === "string" && pipeline !== "" && { pipeline }),
    ...(typeof entry === "string" && entry !== "" && { entry }),
    // The very same array, as settings are compared by identity.
    ...(areArguments(args) && { args }),
  };
}
