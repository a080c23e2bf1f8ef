// An editor that knows the IR. Each part asks the engine and shows its answer; none of them waits for it.
import "./intelligence.css";
import { completion } from "./completion";
import { definitions } from "./definitions";
import { folding } from "./folding";
import { hover } from "./hover";
import { occurrences } from "./occurrences";
import { renaming } from "./rename";

export const intelligence = [completion, definitions, folding, hover, occurrences, renaming];
