import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import type { PipelineOutline } from "../../wasm/src/module";
import { Icon } from "../design/icon";
import type { Range } from "../state/store";

interface Props {
  text: string;
  /** Of this very text. */
  outline: PipelineOutline | undefined;
  /** The pass that is being looked at. */
  current: Range | undefined;
  onChange: (text: string) => void;
  /** Stands beside the field. */
  children: ComponentChildren;
}

export function PipelineField({ text, outline, current, onChange, children }: Props) {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const fault = outline?.fault ? outline.faultRange : undefined;
  const { from = 0, to = 0 } = fault ?? current ?? {};

  function selectFault() {
    field.current?.focus();
    field.current?.setSelectionRange(from, to);
  }

  return (
    <div class="pipeline">
      <label class="section-title" for={id}>
        Pipeline
      </label>
      <div class="pipeline-field code">
        {/* A copy behind the field gives it its height and its marks. */}
        <div aria-hidden="true">
          {text.slice(0, from)}
          <mark class={fault && "fault"}>{text.slice(from, to) || (fault && " ")}</mark>
          {text.slice(to)}{" "}
        </div>
        <textarea
          ref={field}
          id={id}
          rows={1}
          value={text}
          placeholder="such as cse, func.func(dce)"
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          aria-invalid={fault !== undefined}
          aria-describedby={`${id}-fault`}
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      </div>
      <div class="pipeline-menus">{children}</div>
      <p id={`${id}-fault`} class="pipeline-fault" role="status">
        {fault && (
          <button type="button" onClick={selectFault}>
            <Icon name="error" />
            <span>
              At character {from + 1}, {outline?.fault}
            </span>
          </button>
        )}
      </p>
    </div>
  );
}
