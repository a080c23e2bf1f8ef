import type { MoveRecord } from "../../wasm/src/module";
import { count } from "../design/format";

/** "3 ops and 1 argument" */
export function amount(moves: readonly MoveRecord[]): string {
  const ops = moves.reduce((sum, move) => sum + move.ops, 0);
  const others = moves.reduce((sum, move) => sum + move.arguments, 0);
  if (others === 0) return count(ops, "op");
  return ops === 0 ? count(others, "argument") : `${count(ops, "op")} and ${count(others, "argument")}`;
}

export function describeMoves(moves: readonly MoveRecord[]): string {
  const placed = moves.filter(({ from }) => !from);
  const moved = `${amount(moves.filter(({ from }) => from))} moved`;
  return placed.length > 0 ? `${moved} · ${amount(placed)} newly placed` : moved;
}
