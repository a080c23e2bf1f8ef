import type { FunctionComponent } from "preact";
import { lazy } from "../design/lazy";
import { analysis } from "../engine/analysis";
import { view } from "../state/store";
import { isComparing } from "../steps/state";

export interface View {
  /** Travels in links, so it never changes. */
  readonly id: string;
  readonly title: string;
  /** Rendered in a flex column that it should fill, and only while its tab is open. */
  readonly Component: FunctionComponent;
  /** Whether the inspector stands beside it. */
  readonly inspects: boolean;
  /** For a tab that is there only at times. */
  readonly isOffered?: () => boolean;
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
  {
    id: "passes",
    title: "Passes",
    inspects: false,
    Component: lazy("The passes", async () => (await import("../passes/passes-view")).PassesView),
  },
  {
    id: "dialect",
    title: "Dialect",
    inspects: false,
    Component: lazy("The dialect", async () => (await import("../dialect/dialect-view")).DialectView),
  },
  {
    id: "communication",
    title: "Communication",
    inspects: false,
    isOffered: () => analysis.value?.value.mayCommunicate ?? false,
    Component: lazy("The communication", async () => (await import("../costs/communication-view")).CommunicationView),
  },
  {
    id: "diff",
    title: "Diff",
    inspects: false,
    isOffered: () => isComparing.value,
    Component: lazy("The diff", async () => (await import("../steps/diff-view")).DiffView),
  },
  {
    id: "run",
    title: "Run",
    inspects: false,
    // It must not close while a function's first line is being typed.
    isOffered: () => view.value === "run" || (analysis.value?.value.mayRun ?? false),
    Component: lazy("The run", async () => (await import("../run/run-view")).RunView),
  },
];

/** A tab that comes and goes stands second, where it is noticed. */
export const offeredViews = (): View[] =>
  views.filter(({ isOffered }) => !isOffered).toSpliced(1, 0, ...views.filter(({ isOffered }) => isOffered?.()));

/** The pane beside the views. It is rendered in a flex column that it should fill. */
export const Inspector: FunctionComponent = lazy(
  "The inspector",
  async () => (await import("../inspector/inspector")).Inspector,
);
