// The search is fetched when it is first opened. Keys pressed meanwhile would be lost, or would edit the text, so a
// hidden field takes them until the real one is there.
import { searchRequests } from "./look";

const standIn = Object.assign(document.createElement("input"), { className: "visually-hidden", ariaLabel: "Search" });
let isEntered = false;

standIn.addEventListener("blur", () => standIn.remove());
standIn.addEventListener("keydown", ({ key, isComposing }) => {
  if (isComposing) return;
  if (key === "Enter") isEntered = true;
  if (key !== "Escape") return;
  searchRequests.value = 0;
  standIn.blur();
});

/** What has been typed since the search was asked for, and whether Enter followed. It is given once. */
export function takeTypedAhead(): { words: string; isEntered: boolean } {
  const typed = { words: standIn.value, isEntered };
  standIn.value = "";
  isEntered = false;
  return typed;
}

export function openSearch(): void {
  takeTypedAhead();
  if (!standIn.isConnected) document.body.append(standIn);
  standIn.focus({ preventScroll: true });
  searchRequests.value++;
}
