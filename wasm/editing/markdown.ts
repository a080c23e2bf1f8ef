// Code in Markdown, in a fence or a span that nothing in it can close.

/** More backticks than any run of them in `text`. */
function ticksFor(text: string, least: number): string {
  let longest = least - 1;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return "`".repeat(longest + 1);
}

export function fenced(text: string, language: string): string {
  const ticks = ticksFor(text, 3);
  return `${ticks}${language}\n${text}${text.endsWith("\n") ? "" : "\n"}${ticks}`;
}

export function span(text: string): string {
  const ticks = ticksFor(text, 1);
  const pad = text.includes("`") || text === "" ? " " : "";
  return ticks + pad + text.replace(/\s+/g, " ") + pad + ticks;
}
