import "./costs.css";
import { compareCosts } from "../../wasm/src/costs";
import { useQuery } from "../engine/use-query";

/** What matters first in a comparison of two sharded programs. */
export function CostChanges() {
  const costs = useQuery("comparedCosts", []).answer?.value;
  const sentences = costs ? compareCosts(costs.before, costs.after) : [];
  if (sentences.length === 0) return null;
  return (
    <ul class="costs-changes" aria-label="Changes of sharding and communication">
      {sentences.map((sentence) => (
        <li key={sentence}>{sentence}</li>
      ))}
    </ul>
  );
}
