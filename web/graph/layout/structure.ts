// What crosses to the layout worker and back. It holds no text and no colour, so most edits leave it as it is.

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Rect extends Point, Size {}

export interface Structure {
  /** A box comes after its parent, which is -1 at the top. The size of an open group is that of its header. */
  readonly boxes: readonly (Size & { readonly parent: number })[];
  readonly edges: readonly { readonly from: number; readonly to: number }[];
  /** The row of each box, if that is not for the layout to choose. Then there are no groups, and every edge gets a line. */
  readonly rows?: readonly number[];
}

export interface Route {
  /** SVG path data. */
  readonly path: string;
  /** Where it crosses the gaps between rows, which is where a badge has room. */
  readonly gaps: readonly Point[];
  readonly end: Point;
  /** False where it stops at the frame of a group around the box. */
  readonly reachesFrom: boolean;
  readonly reachesTo: boolean;
}

export interface Drawing extends Size {
  readonly boxes: readonly Rect[];
  /** Undefined for an edge that is left to stubs. */
  readonly routes: readonly (Route | undefined)[];
}
