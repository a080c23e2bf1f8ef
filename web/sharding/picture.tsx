import "./sharding.css";
import type { ShardingPicture } from "../../wasm/src/module";
import { formatBytes, formatNumber } from "../design/format";
import { Figures } from "./figures";
import { formatShape } from "./geometry";
import { Reasons } from "./reasons";
import { SplitMenu } from "./split-menu";

interface Props {
  readonly picture: ShardingPicture;
  /** Of the text that the picture was made from. */
  readonly revision: number;
  readonly isCompact?: boolean;
  /** Called just before the text is changed. */
  readonly onEdit?: () => void;
}

export function Picture({ picture, revision, isCompact = false, onEdit }: Props) {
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
          {picture.dimensions.length > 0 && <SplitMenu picture={picture} revision={revision} onEdit={onEdit} />}
          <Facts picture={picture} />
        </div>
      )}
    </div>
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
