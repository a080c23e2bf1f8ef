import type { OpColumn, OpRow } from "../../wasm/src/module";
import { count } from "../design/format";
import { Icon } from "../design/icon";
import { Code } from "../editor/code";
import { useQuery } from "../engine/use-query";
import { colorAttribute } from "../graph/state";
import { showTab } from "../shell/view-tabs";
import { reveal } from "../state/actions";
import { type Range, selection, source } from "../state/store";
import { type Column, useTableWindow, VirtualTable } from "./virtual-table";

const opColumns: readonly Column[] = [
  { id: "kind", title: "Op", width: 11 },
  { id: "line", title: "Line", width: 4 },
];

function attributeColumn({ key }: OpColumn): Column {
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
  return { id: `=${key}`, title: key, width: 12, extra };
}

export function OpTable({ filter }: { filter: string }) {
  const window = useTableWindow(filter, { sortBy: "line", descending: false });
  const { answer, error } = useQuery("opTable", [window.request]);
  if (!answer) return error ? <p class="empty">The table could not be made: {error}</p> : null;

  const table = answer.value;
  const offset = selection.value?.offset;
  const isSelected = ({ from, to }: Range) => offset !== undefined && from <= offset && offset <= to;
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
        columns={[...opColumns, ...table.columns.map(attributeColumn)]}
        window={window}
        table={table}
        isCurrent={(row) => isSelected(row.range) || row.cells.some(({ range }) => isSelected(range))}
        cells={cells}
      />
      <p class="table-summary truncate" role="status">
        {count(table.rowCount, "op")} with {count(table.columns.length + table.omittedColumns, "attribute name")}.
        {table.omittedColumns > 0 && ` The ${table.omittedColumns} rarest have no column until the filter names them.`}
      </p>
    </>
  );
}
