import { formatBytes } from "../design/format";

interface Options {
  /** The most bytes that a file which starts so may have. */
  readonly limitFor: (start: Uint8Array) => number;
  readonly signal: AbortSignal;
  readonly onProgress: (bytes: number) => void;
}

/** Asks `url` and no other address, and tells it nothing of the user or of this page but its origin. */
export async function download(url: URL, { limitFor, signal, onProgress }: Options): Promise<Blob> {
  const { host } = url;
  const request = { credentials: "omit", referrerPolicy: "no-referrer", redirect: "manual", signal } as const;
  const response = await fetch(url, request).catch(() => {
    // A browser does not tell a page which of the two it was.
    throw new Error(
      `${host} could not be reached, or does not let other sites read its files (CORS). Download the file, and drop it on this page.`,
    );
  });
  if (response.type === "opaqueredirect")
    throw new Error(`${host} redirects to another address. Open it in a tab, and use the address that it ends at.`);
  if (response.status === 404) throw new Error(`${host} has no such file (404). It may be private, or deleted.`);
  if (!response.ok) throw new Error(`${host} did not give the file (status ${response.status}).`);
  if (response.headers.get("content-type")?.startsWith("text/html"))
    throw new Error(`${host} sent a web page, not a file. Use the address of the raw text.`);

  const announced = Number(response.headers.get("content-length"));
  // The browser may keep a Blob on disk, and joins them without a copy.
  const parts: Blob[] = [];
  let bytes = 0;
  let limit: number | undefined;
  let tooLarge: Error | undefined;
  const collector = new WritableStream<Uint8Array>({
    write(chunk) {
      limit ??= limitFor(chunk);
      bytes += chunk.length;
      if (Math.max(bytes, announced) > limit) {
        tooLarge = new Error(`The file at ${host} is over the limit of ${formatBytes(limit)}.`);
        throw tooLarge;
      }
      parts.push(new Blob([chunk]));
      onProgress(bytes);
    },
  });
  await response.body?.pipeTo(collector).catch(() => {
    throw tooLarge ?? new Error(`The download from ${host} broke off.`);
  });
  return new Blob(parts);
}
