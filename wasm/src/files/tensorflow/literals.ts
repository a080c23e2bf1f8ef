// Everything that a stranger wrote enters the text through one of these.

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).toUpperCase().padStart(2, "0"));
const IN_STRING = HEX.map((hex, byte) => {
  const character = String.fromCharCode(byte);
  return /[ !#-[\]-~]/.test(character) ? character : `\\${hex}`;
});
const utf8 = new TextEncoder();

function spell(bytes: Uint8Array, table: string[]): string {
  return Array.from(bytes, (byte) => table[byte]).join("");
}

export function quoted(value: string | Uint8Array): string {
  if (typeof value !== "string") return `"${spell(value, IN_STRING)}"`;
  return /^[ !#-[\]-~]*$/.test(value) ? `"${value}"` : quoted(utf8.encode(value));
}

export const hexString = (value: string | Uint8Array): string =>
  `"0x${spell(typeof value === "string" ? utf8.encode(value) : value, HEX)}"`;

/** A key of a dictionary, or a symbol after its `@`. */
export const identifier = (name: string): string => (/^[A-Za-z_][\w.]*$/.test(name) ? name : quoted(name));

/** The texts of attributes, by key. A unit attribute's is empty. */
export type Dictionary = Map<string, string>;

export function writeDictionary(dictionary: Dictionary): string {
  const entries = Array.from(dictionary, ([key, text]) => (text ? `${identifier(key)} = ${text}` : identifier(key)));
  return `{${entries.join(", ")}}`;
}
