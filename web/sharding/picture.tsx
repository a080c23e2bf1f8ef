import "./sharding.css";
import type { ShardingPicture } from "../../wasm/src/module";
import { formatBytes, formatNumber, messageOf } from "../design/format";
import { query } from "../engine/client";
import { applyEdits } from "../state/actions";
import { notify } from "../state/notices";
import { Figures } from "./figures";
import { formatShape, formatSize } from "./geometry";
import { Reasons } from "./reasons";
import { preferredValue } from "./subject";

interface Props {
  readonly picture: ShardingPicture;
  /** Of the text that the picture was made from. */
  readonly revision: number;
  readonly isCompact?: boolean;
  /** Called just before the text is changed. */
  readonly onEdit?: () => void;
}

export function Picture({ picture, revision, isCompact = false, onEdit }: Props) {
  async function split(dimension: number, choice: number): Promise<boolean> {
    const refuse = (reason: string) =>
      notify({ topic: "edit", severity: "note", message: `The sharding was not changed: ${reason}.` });
    try {
      const plan = picture.value === undefined ? undefined : await query("reshard", [picture.value, dimension, choice]);
      if (plan?.value.refusal) refuse(plan.value.refusal);
      if (!plan || plan.value.refusal) return false;
      onEdit?.();
      const isApplied = applyEdits(plan.value.edits, revision);
      preferredValue.value = picture.value;
      return isApplied;
    } catch (error) {
      refuse(messageOf(error));
      return false;
    }
  }

  return (
    <div class="sharding" data-compact={isCompact}>
      <p class="sharding-sentence">
        {picture.isInferred && (
          <>
            <span class="badge" title="Worked out from the shardings that are written">
              inferred
            </span>{" "}
          </>
        )}
        {picture.sentence}
      </p>
      {picture.communication && (
        <p class="sharding-change">
          From its operand: <b>{picture.communication}</b>
        </p>
      )}
      {picture.reasons.length > 0 && <Reasons reasons={picture.reasons} />}
      <Figures picture={picture} />
      {picture.hasTensor && (
        <div class="sharding-details">
          {picture.dimensions.length > 0 && <Dimensions picture={picture} onSplit={split} />}
          <Facts picture={picture} />
        </div>
      )}
    </div>
  );
}

function Dimensions({
  picture,
  onSplit,
}: {
  picture: ShardingPicture;
  onSplit: (dimension: number, choice: number) => Promise<boolean>;
}) {
  return (
    <table class="sharding-dimensions">
      <thead>
        <tr>
          <th scope="col">Dimension</th>
          <th scope="col">Size</th>
          <th scope="col">Split over</th>
        </tr>
      </thead>
      <tbody>
        {picture.dimensions.map(({ name, size, choices, chosen }, dimension) => (
          <tr key={dimension}>
            <th scope="row">{name.replace("dimension ", "")}</th>
            <td>{formatSize(size)}</td>
            <td>
              {choices.length > 1 ? (
                <select
                  class="field"
                  aria-label={`Split ${name} over`}
                  value={chosen}
                  onChange={async ({ currentTarget }) => {
                    if (!(await onSplit(dimension, currentTarget.selectedIndex))) currentTarget.selectedIndex = chosen;
                  }}
                >
                  {choices.map((label, choice) => (
                    <option key={choice} value={choice}>
                      {label}
                    </option>
                  ))}
                </select>
              ) : (
                choices[0]
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Facts({ picture }: { picture: ShardingPicture }) {
  const { dimensions, bytesPerDevice, replicationFactor, termCount, deviceCount } = picture;
  const isUneven = dimensions.some(({ size, tileCount }) => size > 0 && size % tileCount !== 0);
  const atMost = isUneven && <span class="muted">up to </span>;
  const hasSizes = picture.hasRank && (picture.value !== undefined || dimensions.some(({ size }) => size >= 0));
  return (
    <dl class="sharding-facts">
      {hasSizes && (
        <div>
          <dt>Local shape</dt>
          <dd>
            {atMost}
            {formatShape(dimensions.map(({ localSize }) => localSize))}
          </dd>
        </div>
      )}
      {bytesPerDevice >= 0 && (
        <div>
          <dt>Per device</dt>
          <dd>
            {atMost}
            {formatBytes(bytesPerDevice)}
          </dd>
        </div>
      )}
      {deviceCount > 0 && (
        <div>
          <dt>Replication</dt>
          <dd>{replicationFactor === 1 ? "1 copy" : `${formatNumber(replicationFactor)} copies`}</dd>
        </div>
      )}
      {termCount > 1 && (
        <div>
          <dt>Partial</dt>
          <dd>{formatNumber(termCount)} terms</dd>
        </div>
      )}
    </dl>
  );
}
