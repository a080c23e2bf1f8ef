import { Fragment } from "preact";
import type { RunLoop, RunReport } from "../../wasm/src/module";
import { count, formatNumber } from "../design/format";
import { Code } from "../editor/code";
import { goTo, mostTurns } from "./state";

/** The slider reaches the others. */
const mostListedTurns = 320;

export function Loops({ report: { loops, position, stepCount, isCut } }: { report: RunReport }) {
  return (
    <>
      {loops
        .filter(({ names }) => names.length > 0)
        .map((loop, at) => (
          <section key={at} aria-label={`The loop of line ${loop.line}`}>
            <h3 class="section-title">
              The loop <Code text={loop.title} /> of line {loop.line}, turn by turn
              {isCut && position === stepCount && ", as far as it was recorded"}
            </h3>
            <Turns loop={loop} onGo={(step) => goTo(step, stepCount)} />
          </section>
        ))}
    </>
  );
}

function Turns({ loop, onGo }: { loop: RunLoop; onGo: (step: number) => void }) {
  const { names, argumentCount, turns, isRunning } = loop;
  const kindOf = (column: number) => (column < argumentCount ? "argument" : undefined);
  return (
    <div class="run-turns">
      <table>
        <thead>
          <tr>
            <th scope="col">Turn</th>
            {names.map((name, column) => (
              <th key={column} scope="col" class={kindOf(column)}>
                <code class="syntax-value">{name}</code>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {turns.map(({ number, step, values }, row) => (
            <Fragment key={number}>
              <Gap turns={number - (turns[row - 1]?.number ?? 0) - 1} columns={names.length + 1} />
              <tr aria-current={isRunning && row === turns.length - 1}>
                <th scope="row">
                  <button type="button" class="link" title="Go to the start of this turn" onClick={() => onGo(step)}>
                    {formatNumber(number)}
                  </button>
                </th>
                {values.map((value, column) => (
                  <td key={column} class={kindOf(column)}>
                    {value}
                  </td>
                ))}
              </tr>
            </Fragment>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Gap({ turns, columns }: { turns: number; columns: number }) {
  const words = `⋮ ${count(turns, "more turn")}`;
  return turns === 0 ? null : (
    <tr>
      <td colSpan={columns} class="run-gap">
        {mostTurns.value >= mostListedTurns ? (
          words
        ) : (
          <button
            type="button"
            class="link"
            onClick={() => {
              mostTurns.value *= 4;
            }}
          >
            {words}
          </button>
        )}
      </td>
    </tr>
  );
}
