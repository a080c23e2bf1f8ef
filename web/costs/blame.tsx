// The written sharding that has a part in the most resharding, and the means to change it.
import "../sharding/sharding.css";
import { useMemo } from "preact/hooks";
import { blame, isResharding, totalBytes } from "../../wasm/src/costs";
import type { CommunicationSurvey } from "../../wasm/src/module";
import { formatBytes } from "../design/format";
import { useQuery } from "../engine/use-query";
import { SplitMenu } from "../sharding/split-menu";
import { CauseLink } from "./parts";

export function Blame({ survey }: { survey: CommunicationSurvey }) {
  const [top, next] = useMemo(() => blame(survey), [survey]);
  const value = top?.key.value;
  const shown = useQuery("shardingAt", top && value !== undefined ? [top.key.offset, value, 0] : undefined).answer;
  const resharding = survey.exchanges.filter(isResharding);
  if (resharding.length === 0) {
    if (survey.omissions.length > 0 || !survey.exchanges.some(({ predicted }) => predicted)) return null;
    return (
      <section class="devices-card" aria-label="Blame">
        <p class="costs-verdict">No resharding is predicted.</p>
        <p class="devices-note">Each prediction is an all-reduce, which completes a sum over a split dimension.</p>
      </section>
    );
  }
  if (!top) return null;

  const total = totalBytes(resharding);
  const picture = shown?.value?.picture;
  return (
    <section class="devices-card" aria-label="Blame">
      <p class="costs-verdict">
        <CauseLink cause={top.key} /> has a part in {top.bytes === total ? "all" : `${formatBytes(top.bytes)} of the`}{" "}
        {formatBytes(total)} of predicted resharding.
      </p>
      {next && (
        <p class="devices-note">
          {next.bytes === top.bytes ? "So has" : "Next comes"} <CauseLink cause={next.key} />
          {next.bytes === top.bytes ? "." : `, with ${formatBytes(next.bytes)}.`}
        </p>
      )}
      {picture && picture.value === value && <SplitMenu picture={picture} revision={shown.revision} suggests />}
    </section>
  );
}
