import type { QueryTable } from "../engine/session";

export const shardingQueries = {
  shardingSurvey: ({ module, document }, filter: string, listed: number) =>
    module.surveyShardings(document, filter, listed),

  shardingAt: ({ module, document }, offset: number, preferred: number | null, run: number) =>
    module.shardingAt(document, offset, preferred ?? undefined, run),

  unknownShardingAt: ({ module, document }, offset: number) => module.unknownShardingAt(document, offset),

  shardingOfAttribute: ({ module, document }, scratch: string | null, id: number, cursor: number) =>
    module.shardingOfAttribute(document, scratch ?? undefined, id, cursor),

  companions: ({ module, document }, value: number) => module.listCompanions(document, value),

  reshard: ({ module, document }, value: number, dimension: number, choice: number, together: boolean) =>
    module.reshard(document, value, dimension, choice, together),
} satisfies QueryTable;
