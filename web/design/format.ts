import { isFailedImport } from "./failed-import";

export { formatBytes } from "../../wasm/src/volume";

export const formatNumber = (value: number): string => value.toLocaleString("en");

/** "1 op", "1,201 ops". */
export const count = (amount: number, noun: string): string =>
  `${formatNumber(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export function messageOf(error: unknown): string {
  if (isFailedImport(error)) return "a part of the page did not download";
  return error instanceof Error ? error.message : String(error);
}
