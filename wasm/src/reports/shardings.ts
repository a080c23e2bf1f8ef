// `doc.shardings()`, as data and as text.
import {
  blame,
  bytesOfRun,
  causesOf,
  describeBytes,
  describeTimes,
  describeTotal,
  groupExchanges,
  isResharding,
  memoryCaveat,
  toCollectives,
  toMemory,
  totalBytes,
} from "../costs.ts";
import type { CommunicationSurvey, Document, MemorySurvey, Module, ShardingSurvey } from "../module.ts";
import { plural, safeLine, table } from "../plain-text.ts";
import type { ShardingReport } from "../report-types.ts";
import { formatBytes } from "../volume.ts";

/** Of each list. The JSON has them all. */
const MAX_ROWS = 20;
const MAX_BLAMED = 3;

const surveyCosts = (module: Module, document: Document) => ({
  shardings: module.surveyShardings(document, "", 2 ** 32 - 1),
  inputs: module.listInputShardings(document),
  communication: module.surveyCommunication(document),
  memory: module.surveyMemory(document, 0),
});
type Survey = ReturnType<typeof surveyCosts>;

export const meshesAsData = ({ meshes }: ShardingSurvey) => meshes.map(({ name, label }) => ({ name, axes: label }));

const costsAsData = ({ shardings, communication, memory }: Survey) => ({
  meshes: meshesAsData(shardings),
  values: shardings.values.map(({ name, scope, label }) => ({ name, function: scope || null, sharding: label })),
  collectives: toCollectives(communication),
  totalBytes: totalBytes(communication.exchanges),
  omissions: communication.omissions,
  memory: toMemory(memory),
});

const more = (total: number) => (total > MAX_ROWS ? `… and ${total - MAX_ROWS} more, which --json lists` : "");
const lines = (...parts: (string | false)[]) => parts.filter(Boolean).join("\n");
const notCounted = ({ omissions }: { omissions: string[] }) =>
  omissions.map((text) => safeLine(`not counted: ${text}`));

export const meshesAsText = ({ meshes }: ShardingSurvey): string =>
  lines(...meshes.map(({ name, label, detail }) => safeLine(`mesh ${name && `${name}: `}${label} · ${detail}`)));

function collectivesAsText(survey: CommunicationSurvey): string {
  const ranked = groupExchanges(survey, () => [0])[0]?.members.flatMap((index) => survey.exchanges[index] ?? []) ?? [];
  const rows = ranked.slice(0, MAX_ROWS).map((exchange) => [
    exchange.line,
    `${exchange.kind}${exchange.predicted ? "" : " (written)"}`,
    exchange.axes.join(", "),
    `${exchange.bytes === undefined ? "?" : formatBytes(exchange.bytes)} ${describeTimes(exchange)}`,
    exchange.layer,
    causesOf(survey, exchange)
      .map(({ name }) => name)
      .join(", "),
  ]);
  const resharded = survey.exchanges.filter(isResharding).reduce((sum, exchange) => sum + bytesOfRun(exchange), 0);
  const blamed = blame(survey)
    .slice(0, MAX_BLAMED)
    .map(({ key, bytes }) => safeLine(`  ${key.name} ${key.label}, line ${key.line}: ${formatBytes(bytes)}`));
  return lines(
    describeTotal(survey),
    ...notCounted(survey),
    blamed.length > 0 && `${formatBytes(resharded)} of that is resharding, in which these have the largest part:`,
    ...blamed,
    table(["line", "collective", "over", "bytes", "layer", "causes"], rows),
    more(ranked.length),
  );
}

function memoryAsText(survey: MemorySurvey): string {
  const { devices, argumentBytes, peakBytes, peakLine, omissions, whole, wholeCount } = survey;
  const peak = describeBytes(peakBytes, omissions.length > 0);
  const device = devices[0] || "a device";
  return lines(
    safeLine(`memory on ${device}: ${formatBytes(argumentBytes)} of arguments, a peak of ${peak} on line ${peakLine}`),
    ...notCounted(survey),
    memoryCaveat(survey),
    wholeCount > 0 && `${plural(wholeCount, "large tensor")} whole on every device, such as:`,
    ...whole.map(({ name, line, bytes }) => safeLine(`  ${name}, line ${line}: ${formatBytes(bytes)}`)),
  );
}

function costsAsText({ shardings, inputs, communication, memory }: Survey): string {
  const leading = inputs.filter(({ isCompanion }) => !isCompanion);
  const values = inputs.length > 0 ? leading : shardings.values;
  const rows = values.slice(0, MAX_ROWS).map(({ name, label }) => [name, label]);
  return [
    meshesAsText(shardings) || (shardings.valueCount === 0 && "no value has a sharding"),
    lines(table([inputs.length > 0 ? "argument" : "value", "sharding"], rows), more(values.length)),
    collectivesAsText(communication),
    memoryAsText(memory),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function reportShardings(module: Module, document: Document): ShardingReport {
  const survey = surveyCosts(module, document);
  return { ...costsAsData(survey), text: costsAsText(survey) };
}
