import { useEffect, useMemo, useRef } from "preact/hooks";
import type { OpRow } from "../../wasm/src/module";
import { Failure } from "../design/failure";
import { count } from "../design/format";
import { Icon } from "../design/icon";
import { Code } from "../editor/code";
import { retryAnalysis } from "../engine/analysis";
import { useQuery } from "../engine/use-query";
import { colorAttribute } from "../graph/look";
import { reveal } from "../state/actions";
import { showTab } from "../state/layout";
import { type Range, selection, source } from "../state/store";
import { type Column, useTableWindow, VirtualTable } from "./virtual-table";

const opColumns: readonly Column[] = [
  { id: "kind", title: "Op", width: 11 },
  { id: "line", title: "Line", width: 4 },
];

/** In rem: what a character takes, and the room for a heading's button and arrow. */
const [characterWidth, headingExtra, widestColumn] = [0.51, 3.5, 27];

function attributeColumn(key: string, longestText: number): Column {
  const label = `Colour the graph by ${key}`;
  const colorGraph = () => {
    colorAttribute.value = key;
    showTab("graph");
  };
  const extra = (
    <button type="button" class="button square small" title={label} aria-label={label} onClick={colorGraph}>
      <Icon name="paint" />
    </button>
  );
  const width = Math.max(longestText * characterWidth + 1, key.length * characterWidth + headingExtra);
  return { id: `=${key}`, title: key, width: Math.min(width, widestColumn), extra };
}

export function OpTable({ filter }: { filter: string }) {
  const window = useTableWindow(filter, { sortBy: "line", descending: false });
  const { answer, error } = useQuery("opTable", [window.request, selection.value?.offset ?? null]);
  const selectedRow = answer?.value.selectedRow;

  // The table goes to what is selected elsewhere, but stays at its top when it is sorted or filtered.
  const followed = useRef<unknown>(undefined);
  useEffect(() => {
    if (!answer || followed.current === selection.peek()) return;
    followed.current = selection.peek();
    if (selectedRow !== undefined) window.showRow(selectedRow);
  }, [answer]);

  // A column widens for the texts that scroll by, and never narrows again.
  const longestTexts = useMemo(() => new Map<string, number>(), [answer?.generation]);
  if (!answer) return error ? <Failure onRetry={retryAnalysis}>The table could not be made: {error}</Failure> : null;

  const table = answer.value;
  const attributeColumns = table.columns.map(({ key }, at) => {
    const longest = Math.max(longestTexts.get(key) ?? 0, ...table.rows.map(({ cells }) => cells[at]?.text.length ?? 0));
    longestTexts.set(key, longest);
    return attributeColumn(key, longest);
  });
  const goTo = (range: Range) => () => answer.revision === source.peek().revision && reveal(range, "attributes");
  const cells = ({ kind, line, range, cells }: OpRow) => (
    <>
      <td>
        <button type="button" class="truncate code syntax-op" tabIndex={-1} title={kind} onClick={goTo(range)}>
          {kind}
        </button>
      </td>
      <td class="muted">{line}</td>
      {cells.map((cell, at) => (
        <td key={at}>
          {cell.text && (
            <button type="button" class="truncate" tabIndex={-1} title={cell.text} onClick={goTo(cell.range)}>
              <Code text={cell.text} />
            </button>
          )}
        </td>
      ))}
    </>
  );
  return (
    <>
      <VirtualTable
        label="Ops and their attributes"
        columns={[...opColumns, ...attributeColumns]}
        window={window}
        table={table}
        isCurrent={(_, row) => row === selectedRow}
        cells={cells}
      />
      <p class="table-summary truncate" role="status">
        {count(table.rowCount, "op")} with {count(table.columns.length + table.omittedColumns, "attribute name")}.
        {table.omittedColumns > 0 && ` The ${table.omittedColumns} rarest have no column until the filter names them.`}
      </p>
    </>
  );
}
