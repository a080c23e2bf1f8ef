import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { scrollToShow } from "../design/scroll";
import { Code } from "../editor/code";
import { undoByKey } from "../editor/undo";
import { notify } from "../state/notices";
import { source } from "../state/store";
import { noteUnfinished } from "../state/unfinished";

interface Props {
  label: string;
  /** What the text says, as of `revision`. */
  value: string;
  revision: number;
  placeholder?: string;
  suggestions?: readonly string[];
  /** Whether to colour it as IR. */
  isCode?: boolean;
  hint?: string;
  /** Stands inside the box, before the text. */
  mark?: ComponentChildren;
  startsFocused?: boolean;
  /** Resolves to the reason if the text is refused. */
  onCommit: (text: string) => Promise<string | undefined>;
  onCancel?: () => void;
}

interface Draft {
  readonly text: string;
  readonly refusal?: string;
  /** Once it is on its way: Infinity, and then the revision that has it. */
  readonly sentIn?: number;
}

const maxSuggestions = 50;

/** Pasted IR that may have a comment keeps its lines, or the comment would swallow those after it. */
const onOneLine = (text: string, isCode = false) =>
  isCode && text.includes("//") ? text : text.replace(/\s*\n\s*/g, " ");

/**
 * Text that wraps, on one line unless `value` has several. Enter or leaving the field commits it, and Escape takes it
 * back. What the user has typed is kept apart from `value`, so that reading the document again never disturbs it.
 */
export function TextField(props: Props) {
  const { label, value, revision, placeholder, suggestions = [], isCode, hint, mark } = props;
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const [kept, setDraft] = useState<Draft>();
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(-1);

  const draft = kept && (kept.sentIn ?? Number.POSITIVE_INFINITY) > revision ? kept : undefined;
  const isDirty = draft !== undefined && draft.sentIn === undefined;
  const text = draft?.text ?? value;
  const hasLines = isCode && value.includes("\n");
  const filter = isDirty ? text.toLowerCase() : "";
  const offered = isOpen
    ? suggestions.filter((each) => each !== text && each.toLowerCase().includes(filter)).slice(0, maxSuggestions)
    : [];

  useEffect(() => {
    if (props.startsFocused) input.current?.focus();
  }, []);
  useEffect(() => {
    scrollToShow(document.getElementById(`${id}-${active}`));
  }, [active]);
  useLayoutEffect(() => (isDirty ? noteUnfinished(() => commit(text)) : undefined));

  function close() {
    setOpen(false);
    setActive(-1);
  }

  function commit(committed: string): Promise<string | undefined> {
    const sending = send(committed);
    sending.finally(noteUnfinished(() => sending));
    return sending;
  }

  /** Resolves to a sentence if the text is refused. */
  async function send(committed: string): Promise<string | undefined> {
    close();
    const sent = { text: committed, sentIn: Number.POSITIVE_INFINITY };
    setDraft(sent);
    const refusal = await props.onCommit(committed);
    const outcome = refusal ? { text: committed, refusal } : { text: committed, sentIn: source.peek().revision };
    setDraft((latest) => (latest === sent ? outcome : latest));
    const message = refusal && `${label} was not set to “${committed}”: ${refusal}.`;
    if (message && !input.current) notify({ topic: "edit", severity: "warning", message });
    return message;
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || (hasLines && event.shiftKey && event.key === "Enter")) return;
    if (event.key === "Enter") {
      const chosen = offered[active] ?? (isDirty ? text : undefined);
      if (chosen === undefined) close();
      else commit(chosen);
    } else if (event.key === "Escape") {
      close();
      setDraft(undefined);
      props.onCancel?.();
    } else if ((event.key === "ArrowDown" || event.key === "ArrowUp") && suggestions.length > 0 && !hasLines) {
      setOpen(true);
      setActive(
        event.key === "ArrowDown" ? Math.min(active + 1, Math.max(0, offered.length - 1)) : Math.max(active - 1, -1),
      );
    } else if (isDirty || !undoByKey(event)) {
      return;
    }
    event.preventDefault();
  }

  return (
    <div class="text-field">
      <div class="text-field-box" data-invalid={draft?.refusal !== undefined}>
        {mark}
        {/* The copy gives the field its height and its colours; the text area lies over it. */}
        <div class="text-field-text code">
          <div aria-hidden="true">
            {isCode ? <Code text={text} /> : text}
            {text === "" && <span class="muted">{placeholder}</span>}{" "}
          </div>
          <textarea
            ref={input}
            rows={1}
            value={text}
            spellcheck={false}
            autocapitalize="off"
            autocomplete="off"
            enterkeyhint="done"
            aria-label={label}
            aria-placeholder={placeholder}
            aria-invalid={draft?.refusal !== undefined}
            aria-describedby={draft?.refusal || hint ? `${id}-note` : undefined}
            aria-autocomplete={suggestions.length > 0 ? "list" : undefined}
            aria-controls={offered.length > 0 ? `${id}-list` : undefined}
            aria-activedescendant={offered[active] === undefined ? undefined : `${id}-${active}`}
            onInput={({ currentTarget }) => {
              setDraft({ text: hasLines ? currentTarget.value : onOneLine(currentTarget.value, isCode) });
              setOpen(true);
              setActive(-1);
            }}
            onKeyDown={onKeyDown}
            onClick={() => setOpen(true)}
            onFocus={() => setOpen(text === "")}
            onBlur={() => {
              close();
              // Another window may hold what the user wants to paste here.
              if (isDirty && !draft.refusal && document.hasFocus()) commit(text);
            }}
          />
        </div>
      </div>
      {offered.length > 0 && (
        <div
          id={`${id}-list`}
          class="suggestions code"
          role="listbox"
          aria-label="Suggestions"
          tabIndex={-1}
          onMouseDown={(event) => event.preventDefault()}
        >
          {offered.map((each, at) => (
            // biome-ignore lint/a11y/useKeyWithClickEvents: the text area has the focus and handles the keys
            <div
              key={each}
              id={`${id}-${at}`}
              role="option"
              tabIndex={-1}
              aria-selected={at === active}
              onClick={() => commit(each)}
            >
              {each}
            </div>
          ))}
        </div>
      )}
      {draft?.refusal ? (
        <p id={`${id}-note`} class="text-field-refusal" role="alert">
          {draft.refusal}
        </p>
      ) : (
        hint && (
          <p id={`${id}-note`} class="visually-hidden">
            {hint}
          </p>
        )
      )}
    </div>
  );
}
