import { computed, signal } from "@preact/signals";

/** A sequence that present mode's arrow keys move through: a lesson, a log, a pipeline or a run. */
export interface Stepper {
  /** Counted from 0. */
  readonly index: number;
  readonly count: number;
  /** The number of the current step and that of the last, where the view does not count from 1 to `count`. */
  readonly numbers?: readonly [current: number, last: number];
  /** Of the current step. */
  readonly title: string;
  /** Called only with an index below `count`. */
  readonly go: (index: number) => void;
  /** A short, permanent fragment that opens this step, such as `#lesson=ssa/2`, if it has one. */
  readonly fragment?: string;
}

/** When several offer steps at once, the first of these has the keys. */
const owners = ["run", "pipeline", "log", "lesson"] as const;
type Owner = (typeof owners)[number];

const offers = signal<Partial<Record<Owner, Stepper>>>({});

/** Those on offer, the innermost first: a lesson's step may hold a pipeline. Past its end, the next one moves. */
export const steppers = computed(() => owners.flatMap((owner) => offers.value[owner] ?? []));

/** Call it again whenever the step changes, and without a stepper once the steps are out of sight. */
export function offerSteps(owner: Owner, stepper?: Stepper): void {
  offers.value = { ...offers.peek(), [owner]: stepper };
}

export function moveStep(by: 1 | -1): void {
  const stepper = steppers.peek().find(({ index, count }) => index + by >= 0 && index + by < count);
  stepper?.go(stepper.index + by);
}
