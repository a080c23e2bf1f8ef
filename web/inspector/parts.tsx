import type { ComponentChildren } from "preact";
import type { OpLink } from "../../wasm/src/module";
import { formatNumber } from "../design/format";
import { select } from "../state/actions";

export function Link({ to, children }: { to: OpLink; children?: ComponentChildren }) {
  const title = `${to.kind} ${to.name}`.trim();
  return (
    <button
      type="button"
      class="op-link"
      title={`${title}, line ${to.line}`}
      onClick={() => select(to.offset, "inspector")}
    >
      {children ?? (
        <>
          <span class="link">{to.kind}</span> <span class="muted">{to.name || `line ${formatNumber(to.line)}`}</span>
        </>
      )}
    </button>
  );
}

/** Stands under a list of which only the first `shown` are there. */
export function More({ shown, total, onMore }: { shown: number; total: number; onMore: (() => void) | undefined }) {
  if (shown >= total) return null;
  const text = `${formatNumber(total - shown)} more`;
  return onMore ? (
    <button type="button" class="link more" onClick={onMore}>
      {text}…
    </button>
  ) : (
    <p class="muted more">and {text}</p>
  );
}

export function Section({ title, count, children }: { title: string; count?: number; children: ComponentChildren }) {
  return (
    <section class="inspector-section" aria-label={title}>
      <h3 class="section-title">
        {title} {count !== undefined && count > 0 && <span class="section-count">{formatNumber(count)}</span>}
      </h3>
      {children}
    </section>
  );
}
