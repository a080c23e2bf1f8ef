// The second click of a double click is no second wish. After an edit, it would land on whatever has moved under the
// pointer: the next problem's fix, say.

let first: "elsewhere" | "on a button" | "spent" = "elsewhere";

/** If a click on a button has led here, the rest of its double click does nothing. */
export function spendClick(): void {
  if (first === "on a button") first = "spent";
}

function watch(event: MouseEvent): void {
  if (event.detail <= 1 && event.type === "mousedown") {
    first = (event.target as Element).closest("button") ? "on a button" : "elsewhere";
  } else if (event.detail > 1 && first === "spent") {
    event.preventDefault();
    event.stopPropagation();
  }
}

for (const type of ["mousedown", "click", "dblclick"] as const) addEventListener(type, watch, { capture: true });
