// Says that the graph shows the placer's answer and not the text, and leads on from there.
import { applyScenario } from "../devices/edits";
import { changeScenario } from "../devices/scenario";
import { describeMoves } from "../devices/wording";
import { useQuery } from "../engine/use-query";
import { view } from "../state/store";
import { graphOptions } from "./state";

export function WhatIfBar() {
  const { answer } = useQuery("deviceSurvey", [graphOptions.value.scenario, 0]);
  if (!answer?.value.survey.isPlaced) return null;
  const { survey, scenario: shown } = answer.value;
  const isRefused = survey.faultCount > 0;
  const showDetails = () => {
    view.value = "devices";
  };
  return (
    <section class="toolbar graph-what-if" aria-label="What if">
      <p class="spacer">
        <strong>What if:</strong>{" "}
        <button type="button" class="link" onClick={showDetails}>
          {isRefused ? "the placer refuses this graph" : describeMoves(survey.moves)}
        </button>
        {survey.omission && <span title={survey.omission}> (some colocation left out)</span>}
      </p>
      <button
        type="button"
        class="button primary small"
        disabled={isRefused}
        onClick={() => applyScenario(shown, answer.revision)}
      >
        Apply
      </button>
      <button type="button" class="button outlined small" onClick={() => changeScenario({ place: false })}>
        As written
      </button>
    </section>
  );
}
