// Everything that a stranger wrote enters the text through one of these.

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, "0"));
const IN_STRING = HEX.map((hex, byte) => {
  const character = String.fromCharCode(byte);
  return /[ !#-[\]-~]/.test(character) ? character : `\\${hex}`;
});
const utf8 = new TextEncoder();
const HEX_PAIRS = new Uint16Array(utf8.encode(HEX.join("")).buffer);

export function quoted(value: string | Uint8Array): string {
  if (typeof value === "string") return /^[ !#-[\]-~]*$/.test(value) ? `"${value}"` : quoted(utf8.encode(value));
  let text = "";
  for (const byte of value) text += IN_STRING[byte];
  return `"${text}"`;
}

/** Into a buffer, as there may be megabytes. */
export function hexString(value: string | Uint8Array): string {
  const bytes = typeof value === "string" ? utf8.encode(value) : value;
  const digits = new Uint16Array(bytes.length);
  for (let at = 0; at < bytes.length; at++) digits[at] = HEX_PAIRS[bytes[at] ?? 0] ?? 0;
  return `"0x${new TextDecoder().decode(digits)}"`;
}

/** A key of a dictionary, or a symbol after its `@`. */
export const identifier = (name: string): string => (/^[A-Za-z_][\w.]*$/.test(name) ? name : quoted(name));

/** The texts of attributes, by key. A unit attribute's is empty. */
export type Dictionary = Map<string, string>;

export function writeDictionary(dictionary: Dictionary): string {
  const entries: string[] = [];
  for (const [key, text] of dictionary) entries.push(text ? `${identifier(key)} = ${text}` : identifier(key));
  return `{${entries.join(", ")}}`;
}
