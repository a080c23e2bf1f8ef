// `doc.devices()` and `doc.explainDevice()`, as data and as text.
import { describeTotal } from "../costs.ts";
import type { DeviceReason, DeviceSurvey, Document, Mention, Module, Scenario, StepRecord } from "../module.ts";
import { plural, table } from "../plain-text.ts";
import type { DeviceExplanation, DeviceReport, PlacementOptions } from "../report-types.ts";
import { describeVolume } from "../volume.ts";
import { meshesAsData, meshesAsText } from "./shardings.ts";

/** Of the ops that a line lists. */
const MAX_LISTED = 5;
/** A kind may match thousands of ops. */
const MAX_EXPLAINED = 20;

const opAsData = ({ label, kind, line }: Mention) => ({ label, kind, line });

function stepAsData({ subject, text, object, device }: StepRecord) {
  const sentence = [subject?.label, text, object?.label, device].filter(Boolean).join(" ");
  return { text: sentence, line: subject?.line };
}

const reasonAsData = ({ subject, device, otherwiseWritten, steps, omission }: DeviceReason) => ({
  op: opAsData(subject),
  device: device || null,
  ...(otherwiseWritten && { written: otherwiseWritten }),
  steps: steps.map(stepAsData),
  ...(omission && { omission }),
});

function surveyAsData(survey: DeviceSurvey) {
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
    faultCount: survey.faultCount,
    ...(survey.isPlaced && { placerCaveat: survey.placerCaveat }),
    ...(survey.omission && { omission: survey.omission }),
  };
}

function listOps(ops: Mention[]): string {
  const labels = ops.slice(0, MAX_LISTED).map(({ label }) => label);
  return labels.join(", ") + (ops.length > MAX_LISTED ? ", …" : "");
}

function surveyAsText(survey: DeviceSurvey, isFullyRead: boolean): string {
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

function toScenario({ place = false, devices = [], soft = false, cpuOnly = [] }: PlacementOptions): Scenario {
  return { place: place || soft || devices.length > 0 || cpuOnly.length > 0, devices, soft, cpuOnly };
}

export function reportDevices(module: Module, document: Document, options: PlacementOptions): DeviceReport {
  const { operations, isFullyRead } = document.summary();
  const survey = module.surveyDevices(document, toScenario(options), operations);
  const shardings = module.surveyShardings(document, "", 0);
  const isOnMesh = shardings.meshes.length > 0;
  const onMesh = isOnMesh && `${meshesAsText(shardings)}\n${describeTotal(module.surveyCommunication(document))}`;
  const ofOps = (!isOnMesh || survey.devices.length > 0 || !isFullyRead) && surveyAsText(survey, isFullyRead);
  const text = [onMesh, ofOps].filter(Boolean).join("\n\n");
  return { ...surveyAsData(survey), ...(isOnMesh && { meshes: meshesAsData(shardings) }), text };
}

export function explainDevice(
  module: Module,
  document: Document,
  op: string,
  options: PlacementOptions,
): DeviceExplanation {
  const scenario = toScenario({ ...options, place: true });
  const ops = module.findOps(document, op);
  const reasons = ops
    .slice(0, MAX_EXPLAINED)
    .flatMap(({ from }) => module.deviceReason(document, scenario, from) ?? []);
  return { matches: ops.length, reasons: reasons.map(reasonAsData) };
}
