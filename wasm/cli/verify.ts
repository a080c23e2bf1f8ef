// `irpad verify`
import { createEngine, type Diagnostic, type Engine } from "../src/index.ts";
import { plural, safeLine } from "../src/plain-text.ts";
import { addStep, noTotals, printJson, report, sumUp } from "./documents.ts";
import { unmetExpectations } from "./expectations.ts";
import { partsOf, type ReadFlags, readFile } from "./files.ts";
import { fixFile, isStandardInput } from "./fix.ts";
import { annotateDiagnostic, annotation } from "./github.ts";
import { EXIT_ERRORS, EXIT_USAGE, fileOf, type Input, readIrdl, UsageError } from "./input.ts";

interface VerifyOptions extends ReadFlags {
  format: "text" | "json" | "github";
  fix?: boolean;
  requireVerified?: boolean;
  verifyDiagnostics?: boolean;
  anyWording?: boolean;
}

/** Hands what it finds to `show`, and gives the totals. */
function verifyFile(engine: Engine, file: Input, options: VerifyOptions, show: (found: Diagnostic[]) => void) {
  const { anyWording = false, verifyDiagnostics = anyWording } = options;
  const totals = noTotals();
  for (const { section, document, diagnostics } of partsOf(engine, file, options)) {
    const unmet = verifyDiagnostics && unmetExpectations(section, diagnostics, anyWording);
    show(unmet || diagnostics);
    addStep(totals, { ...document.summary(), ...(unmet && { errors: unmet.length, warnings: 0 }) });
  }
  return totals;
}

export async function verify(paths: string[], options: VerifyOptions): Promise<number> {
  const { format, fix = false, requireVerified = false } = options;
  if (fix && paths.some(isStandardInput)) throw new UsageError("--fix rewrites files, so it takes no standard input");
  const irdl = await readIrdl(options.irdl, paths);
  const engine = await createEngine();
  const found: ({ file: string } & Diagnostic)[] = [];
  let status = 0;
  for (const path of paths) {
    try {
      const read = await readFile(engine, path, irdl);
      const file = fix ? await fixFile(engine, read, options) : read;
      const totals = verifyFile(engine, file, options, (diagnostics) => {
        if (format === "text") return report(file, diagnostics, process.stdout);
        for (const diagnostic of diagnostics) {
          if (format === "github") console.log(annotateDiagnostic(file, diagnostic));
          else found.push({ file: fileOf(file, diagnostic).name, ...diagnostic });
        }
      });
      // In a script, silence means that all was checked and is clean.
      if (format === "github" && totals.unverified > 0) {
        const message = `${plural(totals.unverified, "op")} of ${totals.operations} not verified`;
        console.log(annotation(requireVerified ? "error" : "notice", { file: file.name }, message));
      } else if (totals.unverified > 0 || (format === "text" && process.stderr.isTTY)) sumUp(file, totals);
      if (totals.errors > 0 || (requireVerified && totals.unverified > 0)) status = Math.max(status, EXIT_ERRORS);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      console.error(`irpad: ${safeLine(error.message)}`);
      status = EXIT_USAGE;
    }
  }
  if (format === "json") printJson(found);
  return status;
}
