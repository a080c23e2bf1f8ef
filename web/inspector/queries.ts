import type { FieldView } from "../../wasm/src/module";
import type { QueryTable } from "../engine/session";

export type Change =
  | { readonly field: FieldView["field"]; readonly text: string }
  | { readonly key: string; readonly value: string | null };

export const inspectorQueries = {
  inspect: ({ module, document }, offset: number, limit: number) => module.inspect(document, offset, limit),

  opPicture: ({ module, document }, index: number, choices: number[]) => module.opPicture(document, index, choices),

  markedConstantGrid: ({ module, document }, id: number, start: number[]) =>
    module.markedConstantGrid(document, id, start),

  planChange({ module, document }, index: number, change: Change) {
    if ("field" in change) return module.setNodeField(document, index, change.field, change.text);
    if (change.value === null) return module.removeAttribute(document, index, change.key);
    return module.setAttribute(document, index, change.key, change.value);
  },
} satisfies QueryTable;
