import type { QueryTable } from "../engine/session";

export const shardingQueries = {
  shardingSurvey: ({ module, document }, filter: string, listed: number) =>
    module.surveyShardings(document, filter, listed),

  shardingAt: ({ module, document }, offset: number, preferred: number | null, run: number) =>
    module.shardingAt(document, offset, preferred ?? undefined, run),

  unknownShardingAt: ({ module, document }, offset: number) => module.unknownShardingAt(document, offset),

  shardingOfAttribute: ({ module, document }, scratch: string | null, id: number, cursor: number) =>
    module.shardingOfAttribute(document, scratch ?? undefined, id, cursor),

  reshard: ({ module, document }, value: number, dimension: number, choice: number) =>
    module.reshard(document, value, dimension, choice),
} satisfies QueryTable;
