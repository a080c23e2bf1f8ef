import type { Scenario, TextRange } from "../../wasm/src/module";
import type { QueryTable } from "../engine/session";

/** `listed` is how many ops or edges a list may have. */
export const deviceQueries = {
  deviceSurvey: ({ module, document }, scenario: Scenario, listed: number) => ({
    scenario,
    survey: module.surveyDevices(document, scenario, listed),
    /** What the placer's transfers are compared with. */
    writtenTransfers: module.surveyDevices(document, { ...scenario, place: false }, 0).transfers,
  }),

  opsOnDevice: ({ module, document }, scenario: Scenario, device: number, listed: number) =>
    module.opsOnDevice(document, scenario, device, listed),

  transferDetail: ({ module, document }, scenario: Scenario, from: number, to: number, listed: number) =>
    module.transferDetail(document, scenario, from, to, listed),

  selectedDevice: ({ module, document }, scenario: Scenario, selection: TextRange) => ({
    selection,
    reason: module.deviceReason(document, scenario, selection.from),
    scopes: module.moveScopes(document, scenario, selection),
  }),

  /** What is wrong with a scenario itself, whatever the text. */
  scenarioFault: ({ module, document }, scenario: Scenario) =>
    module.surveyDevices(document, scenario, 0).faults.find((fault) => !fault.culprit)?.message,

  moveScope: ({ module, document }, scenario: Scenario, selection: TextRange, scope: number, device: string) =>
    module.moveScope(document, selection, scope, device && module.requestFor(document, scenario, device)),

  moveOp: ({ module, document }, index: number, device: string) => module.moveOp(document, index, device),

  applyPlacement: ({ module, document }, scenario: Scenario) => module.applyPlacement(document, scenario),
} satisfies QueryTable;
