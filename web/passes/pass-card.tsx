import { useRef } from "preact/hooks";
import type { PassRecord, PipelineOutline, RewriteRecord, WrittenPass } from "../../wasm/src/module";
import { withOptions, withoutPass, withPassesSwapped } from "./pipeline-edits";
import { StepRewrites } from "./trail";

interface Props {
  text: string;
  outline: PipelineOutline;
  /** Into the outline's passes. */
  index: number;
  known: readonly PassRecord[];
  /** Those that it has applied. */
  rewrites: readonly RewriteRecord[];
  /** Gives the new pipeline, and the index of the pass to look at in it. */
  onChange: (text: string, index: number) => void;
}

const itemsOf = (text: string) =>
  text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((item) => item.replace(/^(''|"")$/, ""));

/** What one pass of the pipeline does, and all that can be changed about it. */
export function PassCard({ text, outline: { passes }, index, known, rewrites, onChange }: Props) {
  const written = passes[index];
  const pass = known.find(({ name }) => name === written?.name);
  // A second option may be set before the engine has read the first.
  const pending = useRef<{ of: WrittenPass; options: string[][] }>(null);
  if (!written || !pass) return null;

  const setOption = (at: number, items: string[]) => {
    const options = (pending.current?.of === written ? pending.current : written).options.with(at, items);
    pending.current = { of: written, options };
    onChange(withOptions(text, written, pass, options), index);
  };
  const move = (label: string, moved: string | undefined, to: number) => (
    <button
      type="button"
      class="button outlined small"
      aria-disabled={moved === undefined}
      onClick={() => moved !== undefined && onChange(moved, to)}
    >
      {label}
    </button>
  );
  return (
    <section class="pass-card" aria-label={`The pass ${pass.name}`}>
      <h3 class="code">{pass.name}</h3>
      <p class="muted">{pass.summary}</p>
      {pass.options.map(({ name, isList, summary, defaultValue }, at) => {
        const items = written.options[at] ?? [];
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: it holds one of two inputs
          <label key={`${index} ${name}`} class={isList ? "pass-option" : "pass-option flag"}>
            <code>{name}</code>
            {isList ? (
              <input
                class="field code"
                key={items.join()}
                defaultValue={items.map((item) => item || "''").join(", ")}
                placeholder={defaultValue}
                spellcheck={false}
                onChange={({ currentTarget }) => setOption(at, itemsOf(currentTarget.value))}
              />
            ) : (
              <input
                type="checkbox"
                checked={items.length > 0}
                onChange={({ currentTarget }) => setOption(at, currentTarget.checked ? ["true"] : [])}
              />
            )}
            <span class="muted">{summary}</span>
          </label>
        );
      })}
      <div class="pass-actions">
        {move("Earlier", withPassesSwapped(text, passes[index - 1], written), index - 1)}
        {move("Later", withPassesSwapped(text, written, passes[index + 1]), index + 1)}
        {move("Remove", withoutPass(text, written), Math.min(index, passes.length - 2))}
      </div>
      {rewrites.length > 0 && <StepRewrites rewrites={rewrites} />}
    </section>
  );
}
