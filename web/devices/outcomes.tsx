import type { DeviceSurvey } from "../../wasm/src/module";
import { useBounded } from "../design/bounded";
import { count } from "../design/format";
import { Card, DeviceTag, OpChips } from "./parts";

export function Outcomes({ survey }: { survey: DeviceSurvey }) {
  const differing = survey.outcomes.reduce((sum, outcome) => sum + (outcome.differs ? outcome.count : 0), 0);
  const whole = survey.faultCount > 0 ? "only without the demands that the placer refuses" : "every request is met";
  const verdict = differing === 0 ? whole : `${count(differing, "request")} not met`;
  const [shown, more] = useBounded(survey.outcomes, 100);
  return (
    <Card title="Requested against assigned" aside={verdict}>
      <ul class="devices-outcomes">
        {shown.map(({ requested, device, differs, count: ops, ops: listed }) => {
          const assigned = survey.devices[device];
          return (
            <li key={`${requested} ${device}`} data-differs={differs}>
              {requested ? <code class="devices-name">{requested}</code> : <span class="muted">no request</span>}
              <span>
                <span class="muted">→</span> {assigned ? <DeviceTag device={assigned} /> : "no device"}
              </span>
              <span class="devices-count">
                {differs && <span class="badge warning">{assigned ? "differs" : "refused"}</span>} {count(ops, "op")}
              </span>
              {differs && <OpChips ops={listed} total={ops} />}
            </li>
          );
        })}
      </ul>
      {more}
    </Card>
  );
}
