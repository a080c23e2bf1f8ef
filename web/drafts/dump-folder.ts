// XLA's `--xla_dump_to` writes a file for each state of each module. Joined under banners, they are a log like any other.

import { MAX_LOG_BYTES } from "../../wasm/src/limits";
import { formatBytes } from "../design/format";

interface Step {
  readonly file: File;
  /** `module_0003.jit_step` */
  readonly module: string;
  readonly order: number;
  readonly title: string;
}

const statePattern =
  /^(.*?module_\d+\..+?)\.(?:(before)_optimizations|(?:sm_[\w.]+_)?\w*after_optimizations|(\d{4,})\.(.+?)\.after_(.+?)(?:\.before_.+)?)\.(?:txt|hlo)$/;

function stepOf(file: File): Step[] {
  const [, module, isFirst, number, pipeline, pass] = statePattern.exec(file.name) ?? [];
  if (!module) return [];
  if (isFirst) return [{ file, module, order: -1, title: "Before optimizations" }];
  if (!number) return [{ file, module, order: Number.MAX_SAFE_INTEGER, title: "After optimizations" }];
  return [{ file, module, order: Number(number), title: `After ${pass} (${pipeline})` }];
}

export interface DumpFolder {
  readonly name: string;
  read(readFile: (file: File) => Promise<string>): Promise<string>;
  /** The files that are no part of the log. */
  readonly others: readonly File[];
}

/** Nothing unless at least two of the files are states of a module. */
export function findDumpFolder(files: readonly File[]): DumpFolder | undefined {
  const steps = files.flatMap(stepOf);
  if (steps.length < 2) return undefined;
  steps.sort((a, b) => a.module.localeCompare(b.module, "en", { numeric: true }) || a.order - b.order);
  const modules = [...new Set(steps.map(({ module }) => module))];
  const taken = new Set(steps.map(({ file }) => file));
  return {
    name: modules.length === 1 ? `${modules[0]}.hlo` : "xla-dump.hlo",
    others: files.filter((file) => !taken.has(file)),
    async read(readFile) {
      const size = steps.reduce((sum, { file }) => sum + file.size, 0);
      if (size > MAX_LOG_BYTES) {
        throw new Error(`These files are ${formatBytes(size)} together, over the limit of 256 MB for a log.`);
      }
      const parts: string[] = [];
      for (const [index, { file, module, title }] of steps.entries()) {
        if (index > 0 && module !== steps[index - 1]?.module) parts.push("// -----\n");
        const scope = modules.length > 1 ? ` ('module' operation: @${module.replace(/^.*?module_\d+\./, "")})` : "";
        parts.push(`// -----// IR Dump ${title}${scope} //----- //\n${(await readFile(file)).trim()}\n`);
      }
      return parts.join("\n");
    },
  };
}
