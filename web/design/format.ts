export const formatNumber = (value: number): string => value.toLocaleString("en");

/** "1 op", "1,201 ops". */
export const count = (amount: number, noun: string): string =>
  `${formatNumber(amount)} ${noun}${amount === 1 ? "" : "s"}`;

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
