export function downloadFile(name: string, content: BlobPart, type = "application/octet-stream"): void {
  // To a name that lacks the extension of its type, a browser adds it. The default type has none.
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
