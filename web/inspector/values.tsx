import { useState } from "preact/hooks";
import type { OpLink, SymbolView, ValueView, ValueViews } from "../../wasm/src/module";
import { lazy } from "../design/lazy";
import { Code } from "../editor/code";
import { Link, More, Section } from "./parts";

type OnMore = (() => void) | undefined;

const linksAtFirst = 6;

const Marks = lazy("The marks", async () => (await import("../values/inspector-marks")).Marks);

export function Values({ title, list, onMore }: { title: string; list: ValueViews; onMore: OnMore }) {
  if (list.count === 0) return null;
  return (
    <Section title={title} count={list.count}>
      <ul class="value-list">
        {list.values.map((value, at) => (
          <li key={at}>
            <ValueHead value={value} position={at} />
            {title === "Operands" ? <Definition value={value} /> : <Uses value={value} onMore={onMore} />}
            {value.marks.length > 0 && <Marks marks={value.marks} />}
          </li>
        ))}
      </ul>
      <More shown={list.values.length} total={list.count} onMore={onMore} />
    </Section>
  );
}

/** It stands above all that is said of `owner`, the op that it belongs to. */
export function SelectedArgument({ value, owner, onMore }: { value: ValueView; owner: OpLink; onMore: OnMore }) {
  return (
    <Section title="Selected argument">
      <ul class="value-list">
        <li key={value.name}>
          <ValueHead value={value} position={0} />
          <p class="flow">
            <span class="muted">of</span>
            <Link to={owner} />
          </p>
          <Uses value={value} onMore={onMore} />
          {value.marks.length > 0 && <Marks marks={value.marks} />}
        </li>
      </ul>
    </Section>
  );
}

function ValueHead({ value, position }: { value: ValueView; position: number }) {
  const { name, userName, userPath, role, type, isControl } = value;
  return (
    <div class="value-head">
      {userName && (
        <strong class="user-name" title={userPath}>
          {userName}
        </strong>
      )}
      <Code text={`${name || `#${position}`}${isControl ? "" : ` : ${type}`}`} />
      {(isControl || role) && <span class="muted">{isControl ? "control" : role}</span>}
    </div>
  );
}

function Definition({ value: { name, definition, isArgument } }: { value: ValueView }) {
  const missing = name ? "not defined" : "left out";
  return (
    <p class="flow">
      <span class="muted">{!definition ? missing : isArgument ? "argument of" : "from"}</span>
      {definition && <Link to={definition} />}
    </p>
  );
}

function Uses({ value: { device, attributes, users, userCount }, onMore }: { value: ValueView; onMore: OnMore }) {
  return (
    <>
      {device && (
        <p class="flow">
          <span class="muted">on</span>
          <code>{device}</code>
        </p>
      )}
      {attributes.map(({ key, kind, value }) => (
        <p key={key} class="flow" title={kind}>
          <Code text={`${key} = ${value}`} />
        </p>
      ))}
      {userCount === 0 ? (
        <p class="flow muted">not used</p>
      ) : (
        <Links lead="to" links={users} total={userCount} onMore={onMore} />
      )}
    </>
  );
}

/** A few at first, then all that the engine has sent, then more from the engine. */
export function Links({
  lead,
  links,
  total,
  onMore,
}: {
  lead: string;
  links: OpLink[];
  total: number;
  onMore: OnMore;
}) {
  const [isExpanded, setExpanded] = useState(false);
  const shown = isExpanded ? links : links.slice(0, linksAtFirst);
  return (
    <div class="flow">
      <span class="muted">{lead}</span>
      <div>
        <ul>
          {shown.map((link, at) => (
            <li key={at}>
              <Link to={link} />
            </li>
          ))}
        </ul>
        <More
          shown={shown.length}
          total={total}
          onMore={shown.length < links.length ? () => setExpanded(true) : onMore}
        />
      </div>
    </div>
  );
}

export function Symbols({ symbols }: { symbols: SymbolView[] }) {
  if (symbols.length === 0) return null;
  return (
    <Section title="Refers to">
      <ul class="value-list">
        {symbols.map(({ key, symbol, target }) => (
          <li key={`${key} ${symbol}`} class="value-head">
            {target ? (
              <Link to={target}>
                <code class="link">{symbol}</code>
              </Link>
            ) : (
              <span>
                <code>{symbol}</code> <span class="muted">is not defined</span>
              </span>
            )}
            <span class="muted">{key}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
