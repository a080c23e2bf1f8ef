import type { AttributeChoice, TableRequest } from "../../wasm/src/module";
import type { QueryTable } from "../engine/session";

export const attributeQueries = {
  attributeDetails: ({ module, document }, choice: AttributeChoice) => module.attributeDetails(document, choice),
  attributeUses: ({ module, document }, id: number) => module.attributeUses(document, id),
  uniquingTable: ({ module, document }, scratch: string | null, request: TableRequest) =>
    module.uniquingTable(document, scratch ?? undefined, request),
  opTable: ({ module, document }, request: TableRequest, cursor: number | null) =>
    module.opTable(document, request, cursor ?? undefined),
} satisfies QueryTable;
