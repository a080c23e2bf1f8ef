// An editor that knows the IR. Each part asks the engine and shows its answer; none of them waits for it.
import "./intelligence.css";
import { completionFrom } from "./completion";
import { definitions } from "./definitions";
import { folding } from "./folding";
import { hoverFrom } from "./hover";
import { inlayHints } from "./inlay-hints";
import { occurrences } from "./occurrences";
import { renaming } from "./rename";

export const intelligence = [
  completionFrom("completions"),
  definitions,
  folding,
  hoverFrom("hover"),
  inlayHints,
  occurrences,
  renaming,
];
