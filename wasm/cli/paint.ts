const STYLES = { bold: 1, error: 31, fix: 32, warning: 35, note: 36 } as const;

export type Paint = (style: keyof typeof STYLES, text: string) => string;

/** Colours text if the stream is a terminal that wants it. */
export function painter(stream: NodeJS.WriteStream): Paint {
  if (!stream.isTTY || !stream.hasColors()) return (_, text) => text;
  return (style, text) => `\x1b[1;${STYLES[style]}m${text}\x1b[0m`;
}
