import { Dialog } from "../design/dialog";
import { isMac } from "../design/platform";
import { shortcuts } from "./shortcuts";

const keyNames: Record<string, string> = isMac ? { Mod: "⌘", Alt: "⌥", Shift: "⇧" } : { Mod: "Ctrl" };

export function HelpDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Help" onClose={onClose}>
      <p>
        Write or paste compiler IR into the editor. irpad checks it as you type, explains what is wrong, and draws which
        device each op runs on. Select something in the text or in a view, and the others follow. Everything runs in
        this tab: your IR is sent nowhere.
      </p>
      <div class="shortcuts">
        {Object.entries(shortcuts).map(([heading, list]) => (
          <section key={heading}>
            <h3 class="section-title">{heading}</h3>
            <dl>
              {list.map(({ keys, does }) => (
                <div key={keys}>
                  <dt>{does}</dt>
                  <dd>
                    {keys.split(/\+(?=.)/).map((key) => (
                      <kbd key={key}>{keyNames[key] ?? key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
