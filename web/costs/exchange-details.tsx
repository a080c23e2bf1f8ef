// One collective: why it is there, and the tensor's tiles before and after it.
import "../sharding/sharding.css";
import { causesOf, describeTimes } from "../../wasm/src/costs";
import type { CommunicationSurvey, ShardingPicture } from "../../wasm/src/module";
import { formatBytes } from "../design/format";
import { useQuery } from "../engine/use-query";
import { Figures } from "../sharding/figures";
import { select } from "../state/actions";
import { showTab } from "../state/layout";
import { CauseLink } from "./parts";

export function ExchangeDetails({ survey, index }: { survey: CommunicationSurvey; index: number }) {
  const { answer, error } = useQuery("exchangePictures", [index]);
  const pictures = answer?.value;
  const exchange = survey.exchanges[index];
  if (!exchange) return null;
  const { kind, axes, predicted, bytes, line, range, sentence } = exchange;
  const causes = causesOf(survey, exchange);
  function showInGraph() {
    select(range.from, "communication");
    showTab("graph");
  }

  return (
    <div class="devices-side">
      <section class="devices-card" aria-label="Selected collective">
        <h2>
          {kind}
          {axes.length > 0 && ` over ${axes.join(" and ")}`}
        </h2>
        <p class="devices-note">
          <span class="badge">{predicted ? "predicted" : "written"}</span>{" "}
          {bytes !== undefined && `${formatBytes(bytes)} ${describeTimes(exchange)} `}on line {line}.{" "}
          <button type="button" class="link" onClick={showInGraph}>
            Show in the graph
          </button>
        </p>
        <p class="costs-sentence">{sentence}</p>
        {causes.length > 0 && (
          <div>
            <h3 class="section-title">{causes.length > 1 ? "Shardings that meet here" : "It comes from"}</h3>
            {causes.map((cause, at) => (
              <p key={at}>
                <CauseLink cause={cause} />
              </p>
            ))}
          </div>
        )}
        {error && <p class="devices-refusal">The tiles could not be drawn: {error}</p>}
        {pictures?.devices && <p class="devices-note">{pictures.devices}</p>}
        {pictures?.before && <Stage title="Before" picture={pictures.before} />}
        {pictures?.after && <Stage title="After" picture={pictures.after} />}
      </section>
    </div>
  );
}

function Stage({ title, picture }: { title: string; picture: ShardingPicture }) {
  return (
    <section class="sharding costs-stage" data-compact aria-label={title}>
      <p class="devices-note">
        <b>{title}.</b> {picture.sentence}
      </p>
      <Figures picture={picture} />
    </section>
  );
}
