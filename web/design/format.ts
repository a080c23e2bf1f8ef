export { formatBytes } from "../../wasm/src/volume";

export const formatNumber = (value: number): string => value.toLocaleString("en");

/** "1 op", "1,201 ops". */
export const count = (amount: number, noun: string): string =>
  `${formatNumber(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
