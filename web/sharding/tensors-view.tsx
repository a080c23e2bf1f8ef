// The side of the Devices view that is about tensors: the picture at full size, and all there is to choose from.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ShardingEntry, ShardingPicture, ShardingSurvey } from "../../wasm/src/module";
import { count, formatNumber } from "../design/format";
import { scrollToShow } from "../design/scroll";
import { listLength, MoreItems } from "../devices/lists";
import { useQuery } from "../engine/use-query";
import { reveal } from "../state/actions";
import { formatShape } from "./geometry";
import { Picture } from "./picture";
import { Stops } from "./reasons";
import { RunPicker } from "./run-picker";
import { chooseValue, chosenRun, useSelectedSharding } from "./subject";

export function TensorsView({ survey, switcher }: { survey: ShardingSurvey; switcher: ComponentChildren }) {
  const selected = useSelectedSharding().answer;
  // With nothing sharded selected, an example shows what the view is for.
  const example = selected?.value ? undefined : (survey.firstSplit ?? survey.values[0]);
  const fallback = useQuery("shardingAt", example && [example.offset, example.value ?? null, chosenRun.value]).answer;
  const shown = example ? fallback : selected;
  const picture = shown?.value?.picture;
  const { meshes, valueCount, inferredCount, stops } = survey;

  return (
    <>
      <div class="toolbar devices-toolbar">
        {switcher}
        <p class="muted">
          {count(valueCount, "sharded value")}
          {inferredCount > 0 && `, ${formatNumber(inferredCount)} of them inferred`}
          {meshes.length > 0 && ` · ${meshes.length} ${meshes.length === 1 ? "mesh" : "meshes"}`}
        </p>
      </div>
      <div class="devices tensors">
        <section class="devices-main" aria-label="Sharding">
          {picture && (
            <div class="devices-card">
              <Heading picture={picture} />
              <RunPicker runs={shown.value?.runs ?? []} />
              <Picture picture={picture} revision={shown.revision} onEdit={() => example && chooseValue(example)} />
            </div>
          )}
        </section>
        <div class="devices-side">
          {meshes.length > 0 && <Meshes meshes={meshes} />}
          {stops.count > 0 && <Stops stops={stops} />}
          <Values survey={survey} current={picture?.value} />
        </div>
      </div>
    </>
  );
}

function Heading({ picture }: { picture: ShardingPicture }) {
  const { name, dimensions, elementType, notation, range, value } = picture;
  return (
    <div class="sharding-heading">
      <h2 class="code">{name || (picture.hasTensor ? "Sharding" : "Mesh")}</h2>
      {value !== undefined && (
        <span class="muted">
          {picture.hasRank && formatShape(dimensions.map(({ size }) => size))} {elementType}
        </span>
      )}
      <span class="badge">{notation}</span>
      {range.to > range.from && (
        <button type="button" class="link" onClick={() => reveal(range, "sharding", { focus: true })}>
          Show in the text
        </button>
      )}
    </div>
  );
}

function Meshes({ meshes }: { meshes: readonly ShardingEntry[] }) {
  return (
    <section class="devices-card" aria-label="Meshes">
      <h2>Meshes</h2>
      <ul class="sharding-list">
        {meshes.map((mesh, index) => (
          <li key={index}>
            <button type="button" title="Show the first value on it" onClick={() => chooseValue(mesh)}>
              <span>
                {mesh.name && <b>{mesh.name}</b>} {mesh.label}
              </span>
              <span class="muted sharding-list-note">{mesh.detail}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A list this short needs no filter. */
const fewValues = 12;

function Values({ survey, current }: { survey: ShardingSurvey; current: number | undefined }) {
  const [filter, setFilter] = useState("");
  const filtered = useQuery("shardingSurvey", filter.trim() ? [filter.trim(), listLength.value] : undefined).answer
    ?.value;
  const { values, matchCount } = filtered ?? survey;
  const hasSeveralScopes = survey.values.some(({ scope }) => scope !== survey.values[0]?.scope);

  const list = useRef<HTMLUListElement>(null);
  useEffect(() => scrollToShow(list.current?.querySelector("[aria-current=true]")), [current]);

  return (
    <section class="devices-card" aria-label="Sharded values">
      <h2>Values</h2>
      {(survey.valueCount > fewValues || filter) && (
        <input
          type="search"
          class="field"
          aria-label="Filter the values"
          placeholder="Filter by name, op or axis"
          spellcheck={false}
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      )}
      <ul ref={list} class="sharding-list">
        {values.map((entry, index) => (
          <li key={entry.value}>
            {hasSeveralScopes && entry.scope && entry.scope !== values[index - 1]?.scope && (
              <p class="section-title truncate">{entry.scope}</p>
            )}
            <button type="button" aria-current={entry.value === current} onClick={() => chooseValue(entry)}>
              <span class="truncate">
                <code>{entry.name}</code> <span class="muted">{entry.detail}</span>
              </span>
              <span class="sharding-label">
                {entry.isInferred && <span class="muted">inferred </span>}
                <code>{entry.label}</code>
              </span>
              {entry.communication && <span class="sharding-list-note sharding-change">{entry.communication}</span>}
            </button>
          </li>
        ))}
        <MoreItems shown={values.length} total={matchCount} />
      </ul>
      {matchCount === 0 && <p class="devices-note">No value matches.</p>}
    </section>
  );
}
