import type { FunctionComponent } from "preact";
import { lazy } from "../design/lazy";

export interface View {
  /** Travels in links, so it never changes. */
  readonly id: string;
  readonly title: string;
  /** Rendered in a flex column that it should fill, and only while its tab is open. */
  readonly Component: FunctionComponent;
  /** Whether the inspector stands beside it. */
  readonly inspects: boolean;
}

/** The tabs, in order. */
export const views: readonly View[] = [
  {
    id: "graph",
    title: "Graph",
    inspects: true,
    Component: lazy("The graph", async () => (await import("../graph/graph-view")).GraphView),
  },
  {
    id: "devices",
    title: "Devices",
    inspects: false,
    Component: lazy("The devices", async () => (await import("../devices/devices-view")).DevicesView),
  },
  {
    id: "attributes",
    title: "Attributes",
    inspects: false,
    Component: lazy("The attributes", async () => (await import("../attributes/attributes-view")).AttributesView),
  },
];

/** The pane beside the views. It is rendered in a flex column that it should fill. */
export const Inspector: FunctionComponent = lazy(
  "The inspector",
  async () => (await import("../inspector/inspector")).Inspector,
);
