/** The index of the last step of a log that is more than an op out of a compiler's message, or else 0. */
export const lastProgram = (steps: readonly { readonly kind: string }[]): number =>
  Math.max(
    0,
    steps.findLastIndex(({ kind }) => kind !== "excerpt"),
  );
