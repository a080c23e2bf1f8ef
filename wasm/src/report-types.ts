// The public types of what a document reports on the whole program. Each `text` is for people, and may be reworded.
import type { Collective, Memory } from "./types.ts";

export interface Summary {
  /** The one that was read. */
  syntax: "mlir" | "pir" | "hlo";
  operations: number;
  /** The ops that irpad could not check. */
  unverified: number;
  /** These two count the faults of the text given as `irdl` too, and those beyond the limit on diagnostics. */
  errors: number;
  warnings: number;
}

export interface CheckOptions {
  /** The text that `run … as solution` compares with. */
  solution?: string | undefined;
  /** What `after pipeline` runs. */
  pipeline?: string | undefined;
}

/** A string is empty if there is nothing to say. */
export interface Check {
  holds: boolean;
  /** The quantity that missed its bound, if that is why the rule fails. */
  found?: number | undefined;
  /** Why the rule could not be judged: it cannot be read, or its passes or its solution cannot run. */
  fault: string;
  /** A sentence on how a run went wrong. */
  detail: string;
  /** The function and the arguments of that run. */
  entry: string;
  arguments: string[];
}

export interface Mesh {
  name: string;
  /** Such as "data=2 × model=4". */
  axes: string;
}

export interface ShardingReport {
  meshes: Mesh[];
  values: { name: string; function: string | null; sharding: string }[];
  collectives: Collective[];
  /** Of the collectives, on one device in one run. */
  totalBytes: number;
  /** What that total leaves out, a sentence each. */
  omissions: string[];
  memory: Memory;
  text: string;
}

export interface PlacementOptions {
  /** Run the placer on the requests first. Each of the others implies it. */
  place?: boolean;
  /** Those that there are. By default, those that the IR names. */
  devices?: string[];
  soft?: boolean;
  /** Kinds of op that only a CPU can run. */
  cpuOnly?: string[];
}

export interface NamedOp {
  label: string;
  kind: string;
  line: number;
}

export interface TensorVolume {
  /** Of those whose size is known. */
  bytes: number;
  sized: number;
  unsized: number;
}

export interface PlacementStep {
  text: string;
  line?: number | undefined;
}

export interface DeviceReport {
  devices: { name: string; ops: number; tensors: TensorVolume }[];
  opsWithoutDevice: number;
  transfers: { from: string | null; to: string | null; edges: number; controlEdges: number; tensors: TensorVolume }[];
  /** Where the assigned device is not the requested one. */
  differences: { requested: string; assigned: string | null; ops: NamedOp[] }[];
  clusters: { name: string; replicas: number | null; compiled: NamedOp[]; outside: NamedOp[] }[];
  /** Why the placer fails. One that has no line is a fault of the options. */
  faults: { code: string; message: string; line?: number | undefined; steps: PlacementStep[] }[];
  /** With those that are not listed. */
  faultCount: number;
  /** There if the placer has run: how it differs from the real one. */
  placerCaveat?: string;
  /** What the figures leave out. */
  omission?: string;
  meshes?: Mesh[];
  text: string;
}

export interface DeviceExplanation {
  /** How many ops were meant. Only the first 20 are explained. */
  matches: number;
  reasons: {
    op: NamedOp;
    device: string | null;
    /** The device that the text has it on, if that is another. */
    written?: string;
    steps: PlacementStep[];
    omission?: string;
  }[];
}

export interface Comparison {
  /** What changed in the shardings, the collectives and the memory, a sentence each. */
  costs: string[];
  /** Null if the two are in different syntaxes. */
  ops: { added: number; changed: number; removed: number; moved: number } | null;
  /** The lines that differ, if they were asked for. */
  lines: { sign: "+" | "-"; text: string }[];
}
