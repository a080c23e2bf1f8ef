import type { DeviceRecord } from "../src/module.ts";
import { safeLine, safeText, width } from "./terminal.ts";

const COUNTS = ["effective", "requested", "assigned", "arguments"] as const;
/** One absurdly long name must not push every row's numbers off the screen. */
const MAX_NAME_WIDTH = 80;

export function devicesAsJson(devices: DeviceRecord[]): string {
  return safeText(JSON.stringify(devices, ["name", ...COUNTS], 2));
}

export function devicesAsTable(devices: DeviceRecord[]): string {
  if (devices.length === 0) return "no op names a device";
  const rows = [
    { name: "device", cells: [...COUNTS] },
    ...devices.map((device) => ({ name: safeLine(device.name), cells: COUNTS.map((key) => String(device[key])) })),
  ];
  const widest = rows.reduce((most, { name }) => Math.max(most, width(name)), 0);
  const padded = (name: string) => name + " ".repeat(Math.max(0, Math.min(widest, MAX_NAME_WIDTH) - width(name)));
  return rows.map(({ name, cells }) => padded(name) + cells.map((cell) => cell.padStart(11)).join("")).join("\n");
}
