/** A browser tells a script that did not download from any other TypeError only by its wording, which is its own. */
export const isFailedImport = (error: unknown): boolean =>
  error instanceof TypeError && /imported module|module script/.test(error.message);

/** A browser remembers a failed import until the page is loaded again. */
export const reloading = { label: "Reload the page", run: () => location.reload() };

/** For a notice about `error`. */
export const remedyFor = (error: unknown): { action?: typeof reloading } =>
  isFailedImport(error) ? { action: reloading } : {};
