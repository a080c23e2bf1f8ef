import { useRef, useState } from "preact/hooks";
import type { AttributeView, Inspection } from "../../wasm/src/module";
import { formatBytes } from "../design/format";
import { Icon } from "../design/icon";
import { Code } from "../editor/code";
import { reveal } from "../state/actions";
import { notify } from "../state/notices";
import type { Range } from "../state/store";
import type { Changer } from "./changes";
import { More, Section } from "./parts";
import { TextField } from "./text-field";

interface Editing {
  revision: number;
  change: Changer;
}

export function Attributes(
  props: Editing & { op: Inspection; faults: readonly Range[]; onMore: (() => void) | undefined },
) {
  const { op, faults, onMore, revision, change } = props;
  return (
    <Section title="Attributes" count={op.attributeCount}>
      <ul class="attribute-list">
        {op.attributes.map((attribute) => (
          <Attribute
            key={attribute.key}
            attribute={attribute}
            isFaulty={faults.some(({ from }) => attribute.range.from <= from && from < attribute.range.to)}
            revision={revision}
            change={change}
          />
        ))}
      </ul>
      <More shown={op.attributes.length} total={op.attributeCount} onMore={onMore} />
      {op.otherProperties && (
        <p class="fixed-value">
          <Code text={`<${op.otherProperties}>`} />
        </p>
      )}
      <NewAttribute op={op} revision={revision} change={change} />
    </Section>
  );
}

function Attribute({
  attribute,
  isFaulty,
  revision,
  change,
}: Editing & { attribute: AttributeView; isFaulty: boolean }) {
  const { key, kind, type, value, expansion, fullSize, range, constraint } = attribute;
  const showInText = () => reveal(range, "inspector", { focus: true });
  const remove = async () => {
    const refusal = await change({ key, value: null });
    if (refusal) notify({ topic: "edit", severity: "warning", message: `${key} was not removed: ${refusal}.` });
  };
  return (
    <li class="attribute" data-faulty={isFaulty}>
      <div class="attribute-head">
        <code class="attribute-key" title={constraint && `Must be ${constraint}`}>
          {key}
        </code>
        {isFaulty && <Icon name="error" />}
        {attribute.isDefault && <span class="badge">default</span>}
        <span class="attribute-kind muted">
          {kind}
          {type && ` · ${type}`}
        </span>
      </div>
      <div class="attribute-value">
        {attribute.isEditable ? (
          <TextField
            label={key}
            value={value}
            revision={revision}
            isCode
            hint={constraint && `Must be ${constraint}`}
            suggestions={attribute.suggestions}
            onCommit={(text) => change({ key, value: text.trim() === "" ? null : text })}
          />
        ) : (
          <p class="fixed-value" data-cut={fullSize > 0}>
            <Code text={value} />
          </p>
        )}
        {attribute.isRemovable && (
          <button
            type="button"
            class="button small square remove"
            title="Remove"
            aria-label={`Remove ${key}`}
            onClick={remove}
          >
            <Icon name="close" />
          </button>
        )}
      </div>
      {expansion && (
        <p class="fixed-value">
          <Code text={`= ${expansion}`} />
        </p>
      )}
      {fullSize > 0 && (
        <p class="attribute-note muted">
          {formatBytes(fullSize)} in all.{" "}
          {range.from < range.to && (
            <button type="button" class="link" onClick={showInText}>
              Show in the text
            </button>
          )}
        </p>
      )}
    </li>
  );
}

/** A button, then a field for the key, then one for the value. */
function NewAttribute({ op, revision, change }: Editing & { op: Inspection }) {
  const [key, setKey] = useState<string>();
  const button = useRef<HTMLButtonElement>(null);
  const finish = () => {
    button.current?.focus();
    setKey(undefined);
  };

  return (
    <div class="new-attribute">
      {key === "" && (
        <TextField
          label="Key of the new attribute"
          value=""
          revision={-1}
          placeholder="key"
          suggestions={op.absentAttributes.map((absent) => absent.key)}
          startsFocused
          onCommit={async (text) => void setKey(text.trim() || undefined)}
          onCancel={finish}
        />
      )}
      {key && (
        <>
          <code class="attribute-key">{key}</code>
          <TextField
            label={`Value of ${key}`}
            value=""
            revision={revision}
            placeholder={'"text", 1 : i32, [true], …'}
            isCode
            suggestions={op.absentAttributes.find((absent) => absent.key === key)?.suggestions}
            startsFocused
            onCommit={async (value) => {
              const hadFocus = button.current?.parentElement?.matches(":focus-within");
              const refusal = await change({ key, value });
              if (!refusal) hadFocus ? finish() : setKey(undefined);
              return refusal;
            }}
            onCancel={finish}
          />
        </>
      )}
      <button
        ref={button}
        type="button"
        class="button small"
        onClick={() => setKey(key === undefined ? "" : undefined)}
      >
        <Icon name={key === undefined ? "plus" : "close"} />
        {key === undefined ? "Add attribute" : "Cancel"}
      </button>
    </div>
  );
}
