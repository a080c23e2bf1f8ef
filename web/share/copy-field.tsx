import { useEffect, useId, useRef, useState } from "preact/hooks";
import { Icon } from "../design/icon";
import { copyText } from "./clipboard";

interface Props {
  label: string;
  text: string;
  /** For a text of several lines. */
  rows?: number;
  /** The main one is copied as soon as it shows. */
  main?: boolean;
}

export function CopyField({ label, text, rows, main }: Props) {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState("");
  const id = useId();

  async function copy() {
    field.current?.focus();
    field.current?.setSelectionRange(0, text.length, "backward");
    field.current?.scrollTo(0, 0);
    setOutcome((await copyText(text)) ? "Copied to the clipboard." : "It is selected: copy it from here.");
  }

  useEffect(() => {
    if (main) copy();
  }, []);

  const shared = { id, ref: field, class: "field code", readOnly: true, value: text };
  return (
    <div class="share-link">
      <label class="section-title" for={id}>
        {label}
      </label>
      {rows ? <textarea {...shared} rows={rows} wrap="off" /> : <input {...shared} />}
      <button type="button" class={main ? "button primary" : "button outlined"} onClick={copy}>
        <Icon name="copy" />
        Copy
      </button>
      <p role="status">{outcome}</p>
    </div>
  );
}
