import type { DeviceSurvey } from "../../wasm/src/module";
import { useBounded } from "../design/bounded";
import { deviceColor } from "../design/device-colors";
import { Card, DeviceTag, OpChips } from "./parts";
import { amount, describeMoves } from "./wording";

export function Moves({ survey }: { survey: DeviceSurvey }) {
  const [shown, more] = useBounded(survey.moves, 20);
  return (
    <Card title="Moved" aside={describeMoves(survey.moves)}>
      <ul class="devices-outcomes">
        {shown.map((move) => {
          const to = survey.devices[move.to];
          return (
            <li key={`${move.from} ${move.to}`}>
              {move.from ? (
                <span class="devices-tag">
                  <span class="swatch" style={{ background: deviceColor(move.fromColor) }} />
                  {move.from}
                </span>
              ) : (
                <span class="muted">no device</span>
              )}
              <span>
                <span class="muted">→</span> {to && <DeviceTag device={to} />}
              </span>
              <span class="devices-count">{amount([move])}</span>
              <OpChips ops={move.mentions} total={move.ops + move.arguments} />
            </li>
          );
        })}
      </ul>
      {more}
    </Card>
  );
}
