// Builds the site and serves it. --dev goes to the build, and any other argument to `irpad serve`.
import { run } from "./lib/shell.mjs";

const args = process.argv.slice(2);
run(process.execPath, ["scripts/build.mjs", ...args.filter((arg) => arg === "--dev")]);
process.argv.splice(2, Infinity, "serve", ...args.filter((arg) => arg !== "--dev"));
await import("../dist/cli.js");
