import { useEffect, useRef, useState } from "preact/hooks";
import type { DeviceSurvey, Scenario, SurveyedDevice, TransferRecord } from "../../wasm/src/module";
import { describeVolume, formatBytes, totalTransfers } from "../../wasm/src/volume";
import { count, formatNumber } from "../design/format";
import { scrollToShow } from "../design/scroll";
import { useQuery } from "../engine/use-query";
import { highlight, select } from "../state/actions";
import { listLength, MoreItems } from "./lists";
import { Card, DeviceTag, OpLink } from "./parts";

/** Past this many, the matrix keeps only the busiest devices. */
const maxDevices = 32;

export function Transfers({ survey, shown }: { survey: DeviceSurvey; shown: Scenario }) {
  const { devices, transfers } = survey;
  // By name, since indices change with the list of devices.
  const [chosenRoute, choose] = useState<string>();
  if (transfers.length === 0) {
    return (
      <Card title="Transfers">
        <p class="devices-note">No edge joins two ops that are known to be on different devices.</p>
      </Card>
    );
  }

  const routeOf = ({ from, to }: TransferRecord) => `${devices[from]?.name} ${devices[to]?.name}`;
  const chosen = transfers.find((transfer) => routeOf(transfer) === chosenRoute);
  const total = totalTransfers(transfers);
  const leadsWithBytes = total.sized > total.unsized;
  const weight = (transfer: TransferRecord) => (leadsWithBytes ? transfer.tensors.bytes : transfer.edges);
  const heaviest = transfers.reduce((most, transfer) => Math.max(most, weight(transfer)), 1);
  const byEnds = new Map(transfers.map((transfer) => [`${transfer.from} ${transfer.to}`, transfer]));
  const { axis, leftOut } = busiest(devices, transfers);

  return (
    <Card title="Transfers" aside={[count(total.edges, "edge"), describeVolume(total)].filter(Boolean).join(" · ")}>
      <div class="devices-matrix">
        <table>
          <thead>
            <tr>
              <td class="muted">from ↓ to →</td>
              {axis.map(({ device }) => (
                <th key={device.name} scope="col">
                  <DeviceTag device={device} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {axis.map((from) => (
              <tr key={from.device.name}>
                <th scope="row">
                  <DeviceTag device={from.device} />
                </th>
                {axis.map((to) => {
                  const transfer = byEnds.get(`${from.index} ${to.index}`);
                  return (
                    <td key={to.device.name} class={from === to ? "devices-diagonal" : undefined}>
                      {transfer && (
                        <button
                          type="button"
                          style={{ "--heat": Math.sqrt(weight(transfer) / heaviest) }}
                          title={`${from.device.label} to ${to.device.label}: ${describe(transfer)}`}
                          aria-pressed={transfer === chosen}
                          onClick={() => choose(transfer === chosen ? undefined : routeOf(transfer))}
                        >
                          <Amounts transfer={transfer} leadsWithBytes={leadsWithBytes} />
                        </button>
                      )}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {leftOut > 0 && <p class="devices-note">{count(leftOut, "quieter device")} not shown.</p>}
      {chosen ? (
        <Edges key={chosenRoute} transfer={chosen} devices={devices} shown={shown} />
      ) : (
        <p class="devices-note">
          Choose a cell to select its edges.{total.unsized > 0 && " “?” counts tensors of unknown size."}
        </p>
      )}
    </Card>
  );
}

/** The devices that send or receive, in their usual order. */
function busiest(devices: SurveyedDevice[], transfers: TransferRecord[]) {
  const edges = new Map<number, number>();
  for (const transfer of transfers) {
    for (const end of [transfer.from, transfer.to]) edges.set(end, (edges.get(end) ?? 0) + transfer.edges);
  }
  const kept = new Map([...edges].sort((a, b) => b[1] - a[1]).slice(0, maxDevices));
  const axis = devices.map((device, index) => ({ device, index })).filter(({ index }) => kept.has(index));
  return { axis, leftOut: edges.size - kept.size };
}

function describe({ edges, controlEdges, tensors }: TransferRecord): string {
  const control = controlEdges > 0 ? ` (${formatNumber(controlEdges)} for control)` : "";
  return [count(edges, "edge") + control, describeVolume(tensors)].filter(Boolean).join(", ");
}

function Amounts({ transfer, leadsWithBytes }: { transfer: TransferRecord; leadsWithBytes: boolean }) {
  const { bytes, sized, unsized } = transfer.tensors;
  const edges = count(transfer.edges, "edge");
  const size = [sized > 0 && formatBytes(bytes), unsized > 0 && `${formatNumber(unsized)}?`]
    .filter(Boolean)
    .join(" + ");
  const [first, second] = leadsWithBytes && sized > 0 ? [size, edges] : [edges, size || "control"];
  return (
    <>
      <strong>{first}</strong> <span>{second}</span>
    </>
  );
}

function Edges({ transfer, devices, shown }: { transfer: TransferRecord; devices: SurveyedDevice[]; shown: Scenario }) {
  const { answer } = useQuery("transferDetail", [shown, transfer.from, transfer.to, listLength.value]);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!answer) return;
    highlight(answer.value.uses, answer.revision);
    return () => highlight([], answer.revision);
  }, [answer]);
  // Only the first answer moves the cursor: later ones come while the user types.
  useEffect(() => {
    const first = answer?.value.edges[0];
    if (first) select(first.user.from, "devices");
    const pane = list.current?.closest(".devices-main");
    if (!pane) return;
    // The selection opens a panel, which takes its room from this pane a moment later.
    const resizes = new ResizeObserver(() => scrollToShow(list.current));
    resizes.observe(pane);
    const stop = () => resizes.disconnect();
    for (const gesture of ["pointerdown", "wheel", "keydown"]) addEventListener(gesture, stop, { once: true });
    return stop;
  }, [answer !== undefined]);

  const [from, to] = [devices[transfer.from], devices[transfer.to]];
  if (!answer || !from || !to) return null;
  const { edges } = answer.value;
  return (
    <div class="devices-edges" ref={list}>
      <h3>
        <DeviceTag device={from} /> → <DeviceTag device={to} /> <span class="muted">{describe(transfer)}</span>
      </h3>
      <ul aria-label="Edges">
        {edges.map(({ producer, user, isControl, bytes }, index) => (
          <li key={index}>
            <span>
              <OpLink op={producer} />{" "}
              {producer.from === user.from ? (
                "is left there"
              ) : (
                <>
                  → <OpLink op={user} />
                </>
              )}
            </span>
            <span class="muted">
              {isControl ? "control" : bytes === undefined ? "unknown size" : formatBytes(bytes)}
            </span>
          </li>
        ))}
        <MoreItems shown={edges.length} total={transfer.edges} />
      </ul>
    </div>
  );
}
