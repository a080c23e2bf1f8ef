// Splits each edge into pieces that each lie in one group: out through the groups around its source, across the group
// that holds both ends, and in through those around its target.
import { chooseLines, type Link, maxDegree, maxSpan, rank } from "./ranking";
import type { Structure } from "./structure";

/** The lines that may enter one group, and that may leave it. Further ones stop at its frame. */
const maxPorts = 5;

/** An open group, or the top of the drawing, whose box is -1. */
export class Level {
  /** Boxes. */
  readonly children: number[] = [];
  readonly ports: ("in" | "out")[] = [];
  readonly links: Link[] = [];
  readonly #linkIndices = new Map<string, number>();
  readonly #portNodes = new Map<string, number>();
  #rows: readonly number[] = [];

  constructor(readonly box: number) {}

  /** Keeps those of the links between children that are worth a line. It comes before any port. */
  chooseAmong(candidates: readonly Link[], keepsAll: boolean): void {
    for (const link of keepsAll ? candidates : chooseLines(this.children.length, candidates)) this.#add(link);
    this.#rows = rank(this.children.length, this.links);
  }

  find({ from, to }: Link): number | undefined {
    return this.#linkIndices.get(`${from} ${to}`);
  }

  /** The link between a child and the port that carries what `source` makes. Undefined if there is no room. */
  linkToPort(side: "in" | "out", source: number, child: number): number | undefined {
    const row = this.#rows[child] ?? 0;
    if ((side === "in" ? row : Math.max(...this.#rows) - row) > maxSpan) return undefined;
    let port = this.#portNodes.get(`${side} ${source}`);
    if (port === undefined) {
      if (this.ports.filter((other) => other === side).length === maxPorts) return undefined;
      port = this.children.length + this.ports.push(side) - 1;
      this.#portNodes.set(`${side} ${source}`, port);
    }
    const link = side === "in" ? { from: port, to: child } : { from: child, to: port };
    const known = this.find(link);
    if (known !== undefined) return known;
    return this.links.filter(({ from }) => from === port).length < maxDegree ? this.#add(link) : undefined;
  }

  #add({ from, to }: Link): number {
    this.#linkIndices.set(`${from} ${to}`, this.links.length);
    return this.links.push({ from, to }) - 1;
  }
}

export interface Piece {
  readonly level: Level;
  readonly link: number;
}

export interface EdgePlan {
  /** The boxes that the line really starts and ends at: those of the edge, or groups around them. */
  readonly from: number;
  readonly to: number;
  readonly leaving: readonly Piece[];
  readonly across: Piece;
  readonly entering: readonly Piece[];
}

export interface Plan {
  /** Outer ones first. */
  readonly levels: ReadonlyMap<number, Level>;
  readonly edges: readonly (EdgePlan | undefined)[];
}

export function plan({ boxes, edges, rows }: Structure): Plan {
  const levels = new Map([[-1, new Level(-1)]]);
  const places: number[] = [];
  /** For each box, the groups around it from the outermost, and then itself. */
  const lineages: number[][] = [];
  for (const [box, { parent }] of boxes.entries()) {
    const level = levels.get(parent) ?? new Level(parent);
    levels.set(parent, level);
    places.push(level.children.push(box) - 1);
    lineages.push([...(lineages[parent] ?? []), box]);
  }
  const placeOf = (box = 0) => places[box] ?? 0;

  const candidates = new Map<Level, Map<string, Link>>();
  const lifted = edges.map(({ from, to }) => {
    const [sources = [], targets = []] = [lineages[from], lineages[to]];
    let shared = 0;
    while (shared < Math.min(sources.length, targets.length) - 1 && sources[shared] === targets[shared]) shared++;
    const level = levels.get(sources[shared - 1] ?? -1) as Level;
    const link = { from: placeOf(sources[shared]), to: placeOf(targets[shared]) };
    candidates.set(level, (candidates.get(level) ?? new Map()).set(`${link.from} ${link.to}`, link));
    return { from, level, link, sources: sources.slice(shared), targets: targets.slice(shared) };
  });
  for (const level of levels.values())
    level.chooseAmong([...(candidates.get(level)?.values() ?? [])], rows !== undefined);

  /** Follows a lineage inwards, for as long as each group has a port to spare. */
  const descend = (side: "in" | "out", source: number, lineage: readonly number[]) => {
    const pieces: Piece[] = [];
    for (const [depth, child] of lineage.slice(1).entries()) {
      const level = levels.get(lineage[depth] ?? -1) as Level;
      const link = level.linkToPort(side, source, placeOf(child));
      if (link === undefined) break;
      pieces.push({ level, link });
    }
    return { pieces, box: lineage[pieces.length] ?? 0 };
  };

  return {
    levels,
    edges: lifted.map(({ from, level, link, sources, targets }) => {
      const across = level.find(link);
      if (across === undefined) return undefined;
      const leaving = descend("out", from, sources);
      const entering = descend("in", from, targets);
      return {
        from: leaving.box,
        to: entering.box,
        leaving: leaving.pieces.reverse(),
        across: { level, link: across },
        entering: entering.pieces,
      };
    }),
  };
}
