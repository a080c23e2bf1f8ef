// Finds ops. The engine keeps the matches, and only the rows on screen come to the page.
import "./search.css";
import { useEffect, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SearchHit } from "../../wasm/src/module";
import { deviceColor } from "../design/device-colors";
import { formatNumber } from "../design/format";
import { Icon, IconButton } from "../design/icon";
import { offsetNow } from "../editor/editor";
import { useQuery } from "../engine/use-query";
import { select } from "../state/actions";
import { isNarrow } from "../state/layout";
import { deviceMode } from "../state/store";
import { searchRequests } from "./look";
import { graphOptions } from "./state";
import { takeTypedAhead } from "./type-ahead";

const rowHeightRem = 1.875;
const visibleRows = 6;
/** Rows are asked for in blocks, with one to spare on each side. */
const block = 20;

const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: visibleRows, PageUp: -visibleRows };

function close(): void {
  searchRequests.value = 0;
  document.querySelector<HTMLElement>(".graph-mark[tabindex='0']")?.focus({ preventScroll: true });
}

export function Search() {
  const [words, setWords] = useState("");
  const [first, setFirst] = useState(0);
  // An object, so that choosing the same row again goes there again.
  const [chosen, setChosen] = useState<{ row: number }>();
  const { answer, error } = useQuery(
    "searchGraph",
    words.trim() ? [words, deviceMode.value, first, 3 * block, graphOptions.value.scenario] : undefined,
  );
  const page = answer?.value;
  const total = page?.total ?? 0;
  const field = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const id = useId();
  const rowHeight = () => (list.current?.scrollHeight ?? 0) / total;

  useLayoutEffect(() => {
    const ahead = takeTypedAhead();
    field.current?.focus();
    if (!ahead.words) return field.current?.select();
    onInput(ahead.words);
    if (ahead.isEntered) setChosen({ row: 0 });
  }, [searchRequests.value]);

  // The row may be one that has yet to arrive.
  const followed = useRef(chosen);
  const hit = chosen && page?.words === words ? page.hits[chosen.row - page.first] : undefined;
  useEffect(() => {
    if (!answer || !hit || followed.current === chosen) return;
    followed.current = chosen;
    const offset = offsetNow(hit.offset, answer.revision);
    if (offset !== undefined) select(offset, "search");
  }, [chosen, hit]);

  function step(by: number): void {
    const from = chosen?.row ?? (by > 0 ? -1 : 0);
    const row = total > 0 && page?.words === words ? (((from + by) % total) + total) % total : 0;
    setChosen({ row });
    if (!list.current) return;
    const { scrollTop, clientHeight } = list.current;
    list.current.scrollTop = Math.min(row * rowHeight(), Math.max(scrollTop, (row + 1) * rowHeight() - clientHeight));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = event.key === "Enter" ? (event.shiftKey ? -1 : 1) : steps[event.key];
    if (event.isComposing || (by === undefined && event.key !== "Escape")) return;
    event.preventDefault();
    if (by === undefined) close();
    else step(by);
  }

  function onInput(typed: string): void {
    setWords(typed);
    setChosen(undefined);
    setFirst(0);
    list.current?.scrollTo({ top: 0 });
  }

  const rem = (rows: number) => `${rows * rowHeightRem}rem`;
  const place = chosen && total > 0 ? `${formatNumber(chosen.row + 1)} of ` : "";
  return (
    <search class="graph-search">
      <div class="toolbar">
        <Icon name="search" />
        <input
          ref={field}
          class="field spacer"
          role="combobox"
          aria-label="Find an op"
          aria-expanded={total > 0}
          aria-controls={id}
          aria-activedescendant={hit && `${id}-${chosen?.row}`}
          placeholder="Op, name, attribute or device"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={words}
          onInput={({ currentTarget }) => onInput(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <span class="graph-count" role="status">
          {page && (total > 0 ? `${place}${formatNumber(total)} found` : "None found")}
        </span>
        <IconButton icon="close" label="Close the search" onClick={close} />
      </div>
      {page && total > 0 ? (
        <div
          ref={list}
          id={id}
          class="graph-hits"
          role="listbox"
          aria-label="Ops found"
          tabIndex={-1}
          style={{ maxHeight: rem(isNarrow.value ? visibleRows / 2 + 0.5 : visibleRows) }}
          onScroll={({ currentTarget }) =>
            setFirst(Math.max(0, Math.floor(currentTarget.scrollTop / rowHeight() / block) - 1) * block)
          }
          onKeyDown={onKeyDown}
        >
          <div style={{ height: rem(total), paddingTop: rem(Math.min(page.first, total)) }}>
            {page.hits.map((found, at) => {
              const row = page.first + at;
              return (
                // biome-ignore lint/a11y/useKeyWithClickEvents: the field keeps the focus, and its arrow keys choose
                <div
                  key={row}
                  id={`${id}-${row}`}
                  role="option"
                  tabIndex={-1}
                  style={{ height: rem(1) }}
                  aria-selected={row === chosen?.row}
                  aria-posinset={row + 1}
                  aria-setsize={total}
                  onMouseDown={(event) => event.preventDefault()}
                  onClick={() => setChosen({ row })}
                >
                  <Hit hit={found} />
                </div>
              );
            })}
          </div>
        </div>
      ) : (
        <p class="graph-search-help">{error ? `The search failed: ${error}.` : <Help />}</p>
      )}
    </search>
  );
}

function Hit({ hit: { kind, name, attribute, device, color, line } }: { hit: SearchHit }) {
  return (
    <>
      <strong class="truncate">{kind}</strong>
      <span class="truncate spacer muted" title={`${name}\n${attribute}`.trim()}>
        {[name, attribute].filter(Boolean).join(" · ")}
      </span>
      {device && (
        <>
          <span class="swatch" style={{ background: deviceColor(color) }} />
          <span class="truncate">{device}</span>
        </>
      )}
      <span class="graph-count">line {formatNumber(line)}</span>
    </>
  );
}

function Help() {
  return (
    <>
      Every word must match. To say where: <code>op:mul</code> <code>name:dense</code> <code>device:gpu:1</code>{" "}
      <code>padding=SAME</code>
    </>
  );
}
