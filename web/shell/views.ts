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

/**
 * The tabs, in order; one line each, with `lazy` from design/lazy.tsx:
 * `{ id: "graph", title: "Graph", inspects: true, Component: lazy("The graph", async () => (await import("…")).GraphView) }`
 */
export const views: readonly View[] = [
  {
    id: "graph",
    title: "Graph",
    inspects: true,
    Component: lazy("The graph", async () => (await import("../graph/graph-view")).GraphView),
  },
];

/** The pane beside the views, as a `lazy` component too. It is rendered in a flex column that it should fill. */
export const Inspector: FunctionComponent | undefined = lazy(
  "The inspector",
  async () => (await import("../inspector/inspector")).Inspector,
);
