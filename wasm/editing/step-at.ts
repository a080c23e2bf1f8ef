/** The index of the step that an offset belongs to. What lies between two steps goes with the first. */
export const stepAt = (steps: readonly { readonly from: number }[], offset: number): number =>
  Math.max(
    0,
    steps.findLastIndex(({ from }) => from <= offset),
  );
