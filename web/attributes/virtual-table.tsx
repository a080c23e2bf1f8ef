import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TableRequest } from "../../wasm/src/module";
import { source } from "../state/store";

export interface Column {
  /** What the engine sorts by. */
  readonly id: string;
  readonly title: string;
  /** In rem. */
  readonly width: number;
  /** Right-aligned, and sorted greatest first. */
  readonly numeric?: boolean;
  readonly extra?: ComponentChildren;
}

/** Rows are asked for in blocks, with one to spare on each side. */
const block = 20;
const rowHeightRem = 1.875;

/** The part of a table that is on screen, and its order. */
export function useTableWindow(filter: string, initial: Pick<TableRequest, "sortBy" | "descending">) {
  const scroller = useRef<HTMLDivElement>(null);
  const [order, setOrder] = useState(initial);
  const [firstBlock, setFirstBlock] = useState(0);
  const rowHeight = rowHeightRem * Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
    setFirstBlock(0);
  }, [filter, order, source.value.generation]);

  const count = (Math.ceil(innerHeight / rowHeight / block) + 2) * block;
  return {
    request: { filter, ...order, first: firstBlock * block, count } satisfies TableRequest,
    scroller,
    /** Scrolls to a row, unless it is in sight. */
    showRow(row: number) {
      const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
      const top = row * rowHeight;
      // The head covers one row.
      if (top < scrollTop || top + 2 * rowHeight > scrollTop + clientHeight)
        scroller.current?.scrollTo({ top: top - clientHeight / 3 });
    },
    onScroll: () => setFirstBlock(Math.max(0, Math.floor((scroller.current?.scrollTop ?? 0) / rowHeight / block) - 1)),
    sortBy: ({ id, numeric = false }: Column) =>
      setOrder({ sortBy: id, descending: id === order.sortBy ? !order.descending : numeric }),
  };
}

interface Props<Row> {
  label: string;
  columns: readonly Column[];
  window: ReturnType<typeof useTableWindow>;
  table: { rowCount: number; first: number; rows: readonly Row[] };
  isCurrent: (row: Row, index: number) => boolean;
  /** A `td` for each column. A button in one has `tabIndex={-1}`: the arrow keys reach it. */
  cells: (row: Row) => ComponentChildren;
}

export function VirtualTable<Row>({ label, columns, window, table, isCurrent, cells }: Props<Row>) {
  const { sortBy, descending } = window.request;
  const { rowCount, first, rows } = table;
  const gap = (rowsLeftOut: number) => ({ height: `${Math.max(0, rowsLeftOut) * rowHeightRem}rem` });
  return (
    <section
      class="virtual-table"
      ref={window.scroller}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the one tab stop, from which the arrow keys go on
      tabIndex={0}
      onScroll={window.onScroll}
      onKeyDown={moveFocus}
    >
      <table
        aria-label={label}
        aria-rowcount={rowCount + 1}
        style={{ "--row": `${rowHeightRem}rem`, minWidth: `${columns.reduce((sum, { width }) => sum + width, 0)}rem` }}
      >
        <thead>
          <tr aria-rowindex={1}>
            {columns.map((column) => (
              <th
                key={column.id}
                class={column.numeric ? "numeric" : undefined}
                style={{ width: `${column.width}rem` }}
                aria-sort={column.id === sortBy ? (descending ? "descending" : "ascending") : undefined}
              >
                <div>
                  <button
                    type="button"
                    class="truncate"
                    title={`Sort by ${column.title}`}
                    onClick={() => window.sortBy(column)}
                  >
                    {column.title}
                  </button>
                  {column.extra}
                </div>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          <tr key="above" style={gap(Math.min(first, rowCount))} />
          {rows.map((row, at) => (
            <tr key={first + at} aria-rowindex={first + at + 2} aria-current={isCurrent(row, first + at)}>
              {cells(row)}
            </tr>
          ))}
          <tr key="below" style={gap(rowCount - first - rows.length)} />
        </tbody>
      </table>
    </section>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const cell = (event.target as Element).closest<HTMLTableCellElement>("td, th");
  const scroller = event.currentTarget as HTMLElement;
  const rows = [...scroller.querySelectorAll<HTMLTableRowElement>("tr[aria-rowindex]")];
  const row = rows.indexOf(cell?.parentElement as HTMLTableRowElement);
  const step = event.key === "ArrowUp" || event.key === "ArrowLeft" ? -1 : 1;
  if (!event.key.startsWith("Arrow")) return;

  let next: HTMLElement | null | undefined;
  if (!cell) {
    const { top } = scroller.getBoundingClientRect();
    next = rows.find((candidate, at) => at > 0 && candidate.getBoundingClientRect().top > top)?.querySelector("button");
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    next =
      rows[row + step]?.cells[cell.cellIndex]?.querySelector("button") ?? rows[row + step]?.querySelector("button");
  } else {
    const buttons = [...(rows[row]?.querySelectorAll("button") ?? [])];
    next = buttons[buttons.indexOf(event.target as HTMLButtonElement) + step];
  }
  event.preventDefault();
  next?.focus();
}
