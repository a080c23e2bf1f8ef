/** Prints one line of a benchmark's table. */
export function row(label, ...cells) {
  console.log(label.padEnd(36) + cells.map((cell) => cell.padStart(13)).join(""));
}
