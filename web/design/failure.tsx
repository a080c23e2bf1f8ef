import type { ComponentChildren } from "preact";

interface Props {
  /** What could not be done, and why. */
  children: ComponentChildren;
  onRetry: () => void;
  retryLabel?: string;
}

/** Stands in the place of what could not be shown. */
export function Failure({ children, onRetry, retryLabel = "Try again" }: Props) {
  return (
    <div class="empty" role="alert">
      <p>{children}</p>
      <button type="button" class="button outlined" onClick={onRetry}>
        {retryLabel}
      </button>
    </div>
  );
}
