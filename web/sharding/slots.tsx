// Where the picture shows in other views. Its own code is fetched only when there is something to draw.
import { lazy } from "../design/lazy";
import { useQuery } from "../engine/use-query";
import { selection } from "../state/store";
import { useSelectedSharding } from "./subject";

const Section = lazy("The sharding", async () => (await import("./inspector-section")).ShardingSection);
const Unknown = lazy("The sharding", async () => (await import("./reasons")).UnknownSection);
const Picture = lazy("The sharding", async () => (await import("./picture")).Picture);

export function SelectedOpSharding() {
  const { answer } = useSelectedSharding();
  const offset = answer && !answer.value ? selection.value?.offset : undefined;
  const reason = useQuery("unknownShardingAt", offset === undefined ? undefined : [offset]).answer?.value;
  if (answer?.value) return <Section selected={answer.value} revision={answer.revision} />;
  return reason ? <Unknown reason={reason} /> : null;
}

export function AttributeSharding({ id, scratch }: { id: number; scratch: string | undefined }) {
  const { answer } = useQuery("shardingOfAttribute", [scratch ?? null, id, selection.value?.offset ?? 0]);
  return answer?.value ? <Picture picture={answer.value} revision={answer.revision} isCompact /> : null;
}
