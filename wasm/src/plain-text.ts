// Text from a file must not be able to move the cursor, recolour the screen or reorder what is shown.

const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60\u{20000}-\u{3fffd}]/gu;
const INVISIBLE = /[\p{Mn}\p{Me}\p{Cf}]/gu;

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line that is safe to show. A tab becomes a space, so that columns stay in step. */
export function safeLine(text: string): string {
  return text.replaceAll("\t", " ").replace(UNSAFE, escapeCharacter);
}

/** As `safeLine`, for text that keeps its lines and tabs. The escapes are also valid in a JSON string. */
export function safeText(text: string): string {
  return text.replace(UNSAFE, (character) => ("\n\t".includes(character) ? character : escapeCharacter(character)));
}

/** How many cells of a terminal a safe line takes. */
export function width(line: string): number {
  return [...line.replace(INVISIBLE, "").replace(WIDE, "  ")].length;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** One absurdly long name must not push every row's numbers off the screen. */
const MAX_COLUMN_WIDTH = 80;

export function table(heading: string[], rows: (string | number)[][]): string {
  if (rows.length === 0) return "";
  const cells = [heading, ...rows].map((row) => row.map((cell) => safeLine(String(cell))));
  const widths = heading.map((_, column) => cells.reduce((most, row) => Math.max(most, width(row[column] ?? "")), 0));
  const pad = (cell: string, column: number) => {
    const gap = " ".repeat(Math.max(0, Math.min(widths[column] ?? 0, MAX_COLUMN_WIDTH) - width(cell)));
    return typeof rows[0]?.[column] === "number" ? gap + cell : cell + gap;
  };
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
