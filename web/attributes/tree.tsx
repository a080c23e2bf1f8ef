import { useState } from "preact/hooks";
import type { PartRecord } from "../../wasm/src/module";
import { formatNumber } from "../design/format";
import { Icon } from "../design/icon";
import { Code } from "../editor/code";
import { pin } from "./subject";

/** What an attribute or type is made of. A part can be made the subject. */
export function Parts({ tree }: { tree: PartRecord }) {
  if (tree.parts.length === 0) return null;
  return (
    <div>
      <h3 class="section-title">Parts</h3>
      <Branches key={tree.handle.id} node={tree} depth={0} />
    </div>
  );
}

function Branches({ node, depth }: { node: PartRecord; depth: number }) {
  return (
    <ul class="parts" aria-label={depth === 0 ? "Parts" : undefined}>
      {node.parts.map((part, at) => (
        <Branch
          key={at}
          part={part}
          depth={depth}
          initiallyOpen={depth === 0 && node.parts.length + part.parts.length <= 12}
        />
      ))}
      {node.omitted > 0 && <li class="muted parts-omitted">and {formatNumber(node.omitted)} more</li>}
    </ul>
  );
}

function Branch({ part, depth, initiallyOpen }: { part: PartRecord; depth: number; initiallyOpen: boolean }) {
  const [open, setOpen] = useState(initiallyOpen);
  const { label, handle, parts } = part;
  return (
    <li>
      <div class="part">
        {parts.length > 0 ? (
          <button
            type="button"
            aria-label={`Parts of ${label || handle.kind}`}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            <Icon name={open ? "chevron-down" : "chevron-right"} />
          </button>
        ) : (
          <span />
        )}
        <button type="button" class="truncate" title={handle.kind} onClick={() => pin(handle.id)}>
          {label && <span class="part-label">{label} </span>}
          <Code text={handle.text} />
        </button>
      </div>
      {open && parts.length > 0 && <Branches node={part} depth={depth + 1} />}
    </li>
  );
}
