// How a starting module is matched to a text, with no engine at hand. A wrong match only costs one more download.

/** Enough to see what a text is written in. */
export const SAMPLE_LENGTH = 50_000;

/** The words that stand before a dot, as the names of dialects do, and one that begins a line with a capital. */
export const vocabularyOf = (text: string): string[] => [
  ...new Set(text.slice(0, SAMPLE_LENGTH).match(/\b[a-z][a-z_]+(?=\.[A-Za-z])|^[A-Z]\w+(?= )/gm)),
];

/** The first of those that know most of the text's words. */
export function bestMatch(vocabularies: Readonly<Record<string, readonly string[]>>, text: string): string | undefined {
  const words = vocabularyOf(text);
  const known = (name: string) => words.filter((word) => vocabularies[name]?.includes(word)).length;
  return Object.keys(vocabularies).sort((a, b) => known(b) - known(a))[0];
}
