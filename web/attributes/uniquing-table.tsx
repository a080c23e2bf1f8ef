import { useEffect } from "preact/hooks";
import type { UniquedRow } from "../../wasm/src/module";
import { Failure } from "../design/failure";
import { count, formatBytes, formatNumber, messageOf } from "../design/format";
import { Code } from "../editor/code";
import { retryAnalysis } from "../engine/analysis";
import { query } from "../engine/client";
import { useQuery } from "../engine/use-query";
import { highlight, reveal } from "../state/actions";
import { notify } from "../state/notices";
import { selection, source } from "../state/store";
import { pin, pinnedId, scratch } from "./subject";
import { type Column, useTableWindow, VirtualTable } from "./virtual-table";

const columns: readonly Column[] = [
  { id: "text", title: "Attribute or type", width: 19 },
  { id: "uses", title: "Uses", width: 4, numeric: true },
  { id: "bytes", title: "Size", width: 4.5, numeric: true },
  { id: "saved", title: "Saved", width: 5, numeric: true },
  { id: "kind", title: "Kind", width: 9.5 },
];

/** Marks all the uses and goes to the first; asked again, to the next. */
async function showUses(id: number, revision: number): Promise<void> {
  if (revision !== source.peek().revision) return;
  const after = pinnedId.peek() === id ? (selection.peek()?.offset ?? -1) : -1;
  try {
    const uses = (await query("attributeUses", [id]))?.value;
    if (!uses) return;
    const next = uses.find(({ from }) => from > after) ?? uses[0];
    if (next) reveal(next, "attributes");
    highlight(uses, revision);
    pin(id);
  } catch (error) {
    notify({ topic: "uses", severity: "error", message: `Its uses could not be found: ${messageOf(error)}` });
  }
}

export function UniquingTable({ filter }: { filter: string }) {
  const window = useTableWindow(filter, { sortBy: "saved", descending: true });
  const { answer, error } = useQuery("uniquingTable", [scratch.value ?? null, window.request]);
  const hasPin = pinnedId.value !== undefined;
  useEffect(() => (hasPin ? () => highlight([], source.peek().revision) : undefined), [hasPin]);

  if (!answer) return error ? <Failure onRetry={retryAnalysis}>The table could not be made: {error}</Failure> : null;
  const table = answer.value;
  const choose = (id: number) => (scratch.value === undefined ? showUses(id, answer.revision) : pin(id));
  return (
    <>
      <VirtualTable
        label="Distinct attributes and types"
        columns={columns}
        window={window}
        table={table}
        isCurrent={({ handle }) => handle.id === pinnedId.value}
        cells={(row) => <Cells row={row} onChoose={() => choose(row.handle.id)} />}
      />
      <p class="table-summary truncate" role="status">
        {scratch.value !== undefined && "Scratch line: "}
        {formatNumber(table.rowCount)} distinct, {count(table.uses, "use")}.
        {table.saved > 0 && ` Sharing saves ${formatBytes(table.saved)}.`}
      </p>
    </>
  );
}

function Cells({
  row: { handle, uses, bytes, saved, spellings },
  onChoose,
}: {
  row: UniquedRow;
  onChoose: () => void;
}) {
  return (
    <>
      <td>
        <button
          type="button"
          class="truncate whole-row"
          tabIndex={-1}
          title={[handle.text, ...spellings].join("\n")}
          onClick={onChoose}
        >
          <Code text={handle.text} />
          {spellings
            .filter((spelling) => spelling !== handle.text)
            .map((spelling) => (
              <span key={spelling} class="badge accent spelling">
                also written <code>{spelling}</code>
              </span>
            ))}
        </button>
      </td>
      <td class="numeric">{uses > 0 ? formatNumber(uses) : <span class="muted">implied</span>}</td>
      <td class="numeric">{formatBytes(bytes)}</td>
      <td class="numeric">{saved > 0 && formatBytes(saved)}</td>
      <td class="muted truncate" title={handle.kind}>
        {handle.kind}
      </td>
    </>
  );
}
