// Present mode. It lasts for as long as this bar is rendered.
import "./room.css";
import { signal, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { formatNumber } from "../design/format";
import { Icon, IconButton } from "../design/icon";
import { isTyping } from "../design/typing";
import { documentName } from "../drafts/current";
import { Verdict } from "../problems/verdict";
import { lessonPlace } from "../state/lesson";
import { isPresenting, typeScale } from "../state/mode";
import { preference } from "../state/preferences";
import { moveStep, steppers } from "../state/stepper";
import { showQrCode } from "./qr-dialog";

/** At this width of the window, and the usual size, the type is as large as on the ordinary page. */
const baseWidth = 960;
/** A lesson is a third pane, which has to fit as well. */
const baseWidthOfLesson = 1100;
const sizes = { least: 0.6, most: 1.8, step: 0.1 };

const size = preference<number>("present.size", 1);
const windowWidth = signal(innerWidth);
addEventListener("resize", () => {
  windowWidth.value = innerWidth;
});

function resize(direction: 1 | -1): void {
  size.value = Math.min(sizes.most, Math.max(sizes.least, size.value + direction * sizes.step));
}

function leave(): void {
  isPresenting.value = false;
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // The browser's own command is still there.
  change.catch(() => {});
}

const keysOutsideText: Record<string, () => void> = {
  ArrowRight: () => moveStep(1),
  ArrowLeft: () => moveStep(-1),
  q: showQrCode,
  "+": () => resize(1),
  "=": () => resize(1),
  "-": () => resize(-1),
};

const isForUs = ({ altKey, ctrlKey, metaKey }: KeyboardEvent) =>
  !altKey && !ctrlKey && !metaKey && !document.querySelector("dialog[open]");

/** A presenter's remote sends these, and must work wherever the focus is. */
function onRemoteKey(event: KeyboardEvent): void {
  if (!isForUs(event) || !/^Page(Up|Down)$/.test(event.key) || steppers.peek().length === 0) return;
  event.preventDefault();
  event.stopPropagation();
  moveStep(event.key === "PageDown" ? 1 : -1);
}

function onKey(event: KeyboardEvent): void {
  if (!isForUs(event) || event.defaultPrevented) return;
  const run = event.key === "Escape" ? leave : !isTyping(event) && keysOutsideText[event.key];
  if (!run) return;
  event.preventDefault();
  run();
}

export function PresentBar() {
  const bar = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    bar.current?.focus();
    addEventListener("keydown", onRemoteKey, { capture: true });
    addEventListener("keydown", onKey);
    return () => {
      removeEventListener("keydown", onRemoteKey, { capture: true });
      removeEventListener("keydown", onKey);
    };
  }, []);
  useSignalEffect(() => {
    typeScale.value = Math.max(1, windowWidth.value / (lessonPlace.value ? baseWidthOfLesson : baseWidth)) * size.value;
    document.documentElement.style.fontSize = `${100 * typeScale.value}%`;
  });
  useEffect(
    () => () => {
      typeScale.value = 1;
      document.documentElement.style.fontSize = "";
      if (document.fullscreenElement) toggleFullScreen();
      requestAnimationFrame(() => document.querySelector<HTMLElement>("#present")?.focus());
    },
    [],
  );

  return (
    <footer ref={bar} class="room-bar present-bar" tabIndex={-1}>
      <h1 class="visually-hidden">{documentName}</h1>
      <Verdict />
      <span class="spacer" />
      <Steps />
      <span class="spacer" />
      <span class="present-extra">
        <IconButton icon="minus" label="Smaller type (-)" onClick={() => resize(-1)} />
        <IconButton icon="plus" label="Larger type (+)" onClick={() => resize(1)} />
        {document.fullscreenEnabled && <IconButton icon="fit" label="Full screen" onClick={toggleFullScreen} />}
      </span>
      <IconButton icon="qr" label="QR code (Q)" onClick={showQrCode} />
      <button type="button" class="button" onClick={leave}>
        Leave <kbd class="present-extra">Esc</kbd>
      </button>
    </footer>
  );
}

function Steps() {
  const all = steppers.value;
  const [stepper] = all;
  if (!stepper) return null;
  const [current, last] = stepper.numbers ?? [stepper.index + 1, stepper.count];
  return (
    <div class="present-steps">
      <button
        type="button"
        class="button square"
        aria-label="Previous step"
        aria-disabled={all.every(({ index }) => index === 0)}
        onClick={() => moveStep(-1)}
      >
        <Icon name="chevron-left" />
      </button>
      <p role="status" class="truncate">
        <strong>
          {formatNumber(current)} / {formatNumber(last)}
        </strong>{" "}
        <span class="present-extra">{stepper.title}</span>
      </p>
      <button
        type="button"
        class="button square"
        aria-label="Next step"
        aria-disabled={all.every(({ index, count }) => index === count - 1)}
        onClick={() => moveStep(1)}
      >
        <Icon name="chevron-right" />
      </button>
    </div>
  );
}
