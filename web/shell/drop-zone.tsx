import { useEffect, useState } from "preact/hooks";
import { Icon } from "../design/icon";
import { openDropped } from "../drafts/files";

/** Takes files dropped anywhere. It listens while events descend, or the editor would insert a file into the text. */
export function DropZone() {
  const [hovering, setHovering] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          event.stopPropagation();
          handle(event);
        },
        { capture: true, signal: listening.signal },
      );
    listen("dragover", () => setHovering(true));
    listen("dragleave", (event) => setHovering(event.relatedTarget !== null));
    listen("drop", (event) => {
      setHovering(false);
      if (event.dataTransfer) openDropped(event.dataTransfer);
    });
    return () => listening.abort();
  }, []);

  return hovering ? (
    <div class="drop-zone">
      <Icon name="open" />
      <strong>Drop to open</strong>
      <span>The file stays in this browser, and your work stays in Drafts.</span>
    </div>
  ) : null;
}
