import { computed } from "@preact/signals";
import { analysis } from "../engine/analysis";
import { isCompact, isNarrow, isUpright, narrowSide, showTab } from "../state/layout";
import { lessonPlace } from "../state/lesson";
import { view } from "../state/store";
import { offeredViews, type View, views } from "./views";

const textTab = { id: "text", title: "Text" };

/** Where the text and a view would not fit side by side: on a phone, or beside a lesson in a small frame. */
export const isTextATab = computed(
  () => isNarrow.value || (lessonPlace.value !== undefined && isCompact.value && !isUpright.value),
);

/** A link may name a view that this release lacks. */
export const openView = (): View | undefined => offeredViews().find(({ id }) => id === view.value) ?? views[0];

export function ViewTabs() {
  const tabs = isTextATab.value ? [textTab, ...offeredViews()] : offeredViews();
  const current = isTextATab.value && narrowSide.value === "text" ? textTab.id : openView()?.id;

  function onKeyDown(event: KeyboardEvent, at: number) {
    const targets: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 };
    const index = targets[event.key];
    const target = index === undefined ? undefined : tabs.at(index);
    if (!target) return;
    event.preventDefault();
    showTab(target.id);
    document.getElementById(`tab-${target.id}`)?.focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label="Views">
      {tabs.map(({ id, title }, at) => (
        <button
          key={id}
          id={`tab-${id}`}
          type="button"
          role="tab"
          aria-selected={id === current}
          tabIndex={id === current ? 0 : -1}
          onClick={() => showTab(id)}
          onKeyDown={(event) => onKeyDown(event, at)}
        >
          {title}
          {id === textTab.id && <ErrorCount />}
        </button>
      ))}
    </div>
  );
}

function ErrorCount() {
  const errors = analysis.value?.value.summary.errors;
  return errors ? <span class="badge error">{errors}</span> : null;
}
