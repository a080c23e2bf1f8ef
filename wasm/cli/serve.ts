import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { reasonOf, UsageError } from "./input.ts";

export const SITE = new URL("site/", import.meta.url);
export const DEFAULT_HOST = "127.0.0.1";
export const DEFAULT_PORT = 8080;

export async function serve({ host, port }: { host: string; port: number }): Promise<number> {
  // `dev` looks at the disk on each request, so that a rebuilt site is served without a restart.
  const files = sirv(fileURLToPath(SITE), { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (request.method === "GET" || request.method === "HEAD") files(request, response);
    else response.writeHead(405, { Allow: "GET, HEAD" }).end();
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new UsageError(`cannot listen on ${host}:${port}: ${reasonOf(error)}; choose another with --host or --port`);
  }
  const address = `${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  console.log(`irpad is at http://${address}/`);
  return 0;
}
