// What `irpad devices` prints.
import type { DeviceReason, DeviceSurvey, FaultRecord, Mention, StepRecord } from "../src/module.ts";
import { describeVolume } from "../src/volume.ts";
import { plural, safeLine, table } from "./terminal.ts";

/** Of the ops that a line lists. */
const MAX_LISTED = 5;

const opAsData = ({ label, kind, line }: Mention) => ({ label, kind, line });

function stepAsData({ subject, text, object, device }: StepRecord) {
  const sentence = [subject?.label, text, object?.label, device].filter(Boolean).join(" ");
  return { text: sentence, line: subject?.line };
}

export const reasonAsData = ({ subject, device, steps, omission }: DeviceReason) => ({
  op: opAsData(subject),
  device: device || null,
  steps: steps.map(stepAsData),
  ...(omission && { omission }),
});

export function surveyAsData(survey: DeviceSurvey) {
  const nameOf = (index: number) => survey.devices[index]?.name ?? null;
  return {
    devices: survey.devices.map(({ name, ops, tensors }) => ({ name, ops, tensors })),
    opsWithoutDevice: survey.opsWithoutDevice,
    transfers: survey.transfers.map((transfer) => ({
      ...transfer,
      from: nameOf(transfer.from),
      to: nameOf(transfer.to),
    })),
    differences: survey.outcomes
      .filter(({ differs }) => differs)
      .map(({ requested, device, ops }) => ({ requested, assigned: nameOf(device), ops: ops.map(opAsData) })),
    clusters: survey.clusters.map(({ name, replicas, compiled, outside }) => ({
      name,
      replicas: replicas || null,
      compiled: compiled.map(opAsData),
      outside: outside.map(opAsData),
    })),
    faults: survey.faults.map(({ code, message, culprit, steps }) => ({
      code,
      message,
      line: culprit?.line,
      steps: steps.map(stepAsData),
    })),
    ...(survey.omission && { omission: survey.omission }),
  };
}

function listOps(ops: Mention[]): string {
  const labels = ops.slice(0, MAX_LISTED).map(({ label }) => label);
  return labels.join(", ") + (ops.length > MAX_LISTED ? ", …" : "");
}

export function surveyAsText(survey: DeviceSurvey, isFullyRead: boolean): string {
  const { devices, transfers, outcomes, clusters, opsWithoutDevice } = survey;
  const labelOf = (index: number) => devices[index]?.label ?? "none";
  const differences = outcomes.filter(({ differs }) => differs);
  return [
    table(
      ["device", "ops", "tensors"],
      devices.map(({ name, ops, tensors }) => [name, ops, describeVolume(tensors)]),
    ) || (isFullyRead ? "no op names a device" : ""),
    !isFullyRead && "part of the text could not be read, so its devices are not known",
    devices.length > 0 && opsWithoutDevice > 0 && `${plural(opsWithoutDevice, "op")} without a device`,
    table(
      ["from", "to", "edges", "tensors"],
      transfers.map(({ from, to, edges, tensors }) => [labelOf(from), labelOf(to), edges, describeVolume(tensors)]),
    ),
    table(
      ["requested", "assigned", "ops", ""],
      differences.map(({ requested, device, count, ops }) => [requested, labelOf(device), count, listOps(ops)]),
    ) ||
      (outcomes.length > 0 && survey.faultCount === 0 && "every assigned device matches its request"),
    table(
      ["cluster", "replicas", "compiled", "outside", ""],
      clusters.map((c) => [c.name, String(c.replicas || "?"), c.compiledCount, c.outsideCount, listOps(c.outside)]),
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function stepsAsText(file: string, steps: StepRecord[]): string[] {
  return steps.map(stepAsData).map(({ text, line }) => safeLine(`  ${text}${line ? `  (${file}:${line})` : ""}`));
}

export function reasonAsText(file: string, { subject, device, otherwiseWritten, steps }: DeviceReason): string {
  const written = otherwiseWritten && `, but the text has it on ${otherwiseWritten}`;
  const heading = `${subject.label} (${subject.kind}): ${device || "not placed"}${written}`;
  return [safeLine(heading), ...stepsAsText(file, steps)].join("\n");
}

export function faultAsText(file: string, { code, message, culprit, steps }: FaultRecord): string {
  const place = culprit ? `${file}:${culprit.line}` : file;
  return [safeLine(`${place}: error: ${message} [${code}]`), ...stepsAsText(file, steps)].join("\n");
}
