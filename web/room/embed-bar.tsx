import "./room.css";
import { useSignal, useSignalEffect } from "@preact/signals";
import { asset } from "../design/asset";
import { documentName } from "../drafts/current";
import { untouchedFragment } from "../drafts/history";
import { saveEverything } from "../export/ways";
import { Verdict } from "../problems/verdict";
import { linkToPage, pageAddress } from "../share/page-link";
import { source } from "../state/store";

const pauseMs = 150;

/** All the chrome that an embed has. */
export function EmbedBar() {
  // A real link, so that it can be copied and no popup blocker minds it. Undefined if the text is too large for one.
  const link = useSignal<string | undefined>(pageAddress() + location.hash);
  const { edition } = source.value;
  const first = useSignal(edition).value;

  useSignalEffect(() => {
    source.value;
    if (source.peek().edition === first && untouchedFragment()) return;
    let isStale = false;
    const timer = setTimeout(async () => {
      const made = await linkToPage().catch(() => undefined);
      if (!isStale) link.value = made;
    }, pauseMs);
    return () => {
      isStale = true;
      clearTimeout(timer);
    };
  });

  return (
    <footer class="room-bar embed-bar">
      <h1 class="visually-hidden">{documentName}</h1>
      <Verdict />
      <span class="spacer" />
      {edition !== first && (
        <button type="button" class="button small" onClick={() => location.reload()}>
          Reset
        </button>
      )}
      {link.value ? (
        <a class="button small" href={link.value} target="_blank" rel="noopener">
          <img src={asset("icon.svg").href} alt="" width="16" height="16" />
          Open in irpad
        </a>
      ) : (
        <button type="button" class="button small" onClick={saveEverything}>
          Save a file
        </button>
      )}
    </footer>
  );
}
