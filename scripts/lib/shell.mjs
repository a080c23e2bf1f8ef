// Running other programs from the project's scripts.
import { spawnSync } from "node:child_process";
import { accessSync, constants, existsSync, readdirSync, statSync } from "node:fs";
import { delimiter, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Ends the script with a message and no stack trace. */
export function fail(message) {
  console.error(`irpad: ${message}`);
  process.exit(1);
}

/** Runs a program in the project's root, on this terminal, and tells whether it succeeded. */
export function succeeds(command, args, env = process.env) {
  const { status, error } = spawnSync(command, args, { cwd: root, env, stdio: "inherit" });
  if (error) console.error(error.message);
  return status === 0;
}

export function run(command, args, env) {
  if (!succeeds(command, args, env)) fail(`failed: ${[command, ...args].join(" ").slice(0, 200)}`);
}

/** Runs a program and returns its output, or undefined if it is missing or fails. */
export function output(command, args, env = process.env) {
  const { status, stdout } = spawnSync(command, args, { cwd: root, env, encoding: "utf8", maxBuffer: 1 << 28 });
  return status === 0 ? stdout : undefined;
}

export function which(name, env = process.env) {
  return (env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    });
}

/** The files below a folder of the project whose names match, sorted, as paths from the root with `/`. */
export function filesIn(folder, pattern) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { recursive: true })
    .map((name) => `${folder}/${name.replaceAll(sep, "/")}`)
    .filter((path) => pattern.test(path))
    .sort();
}

/** The parts of a job that the command line names, or else all of them. */
export function choose(named, all) {
  const unknown = named.find((name) => !all.includes(name));
  if (unknown) fail(`there is no "${unknown}", only ${all.join(", ")}`);
  return named.length > 0 ? named : all;
}
