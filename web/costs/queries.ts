import { costsOf } from "../../wasm/src/costs";
import type { QueryTable } from "../engine/session";

export const costQueries = {
  communication: ({ module, document }) => module.surveyCommunication(document),

  exchangePictures: ({ module, document }, index: number) => module.drawExchange(document, index),

  memory: ({ module, document }, device: number) => module.surveyMemory(document, device),

  currentCost: ({ module, document }) => module.currentCost(document),

  costOfSplit: ({ module, document }, value: number, dimension: number, choice: number, together: boolean) =>
    module.costOfSplit(document, value, dimension, choice, together),

  /** Nothing unless there are two programs, of which one may communicate. */
  comparedCosts({ module, document, workspace: { baseline } }) {
    if (!baseline || !(module.mayCommunicate(document) || module.mayCommunicate(baseline))) return undefined;
    return { before: costsOf(module, baseline), after: costsOf(module, document) };
  },
} satisfies QueryTable;
