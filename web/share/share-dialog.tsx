import { Dialog } from "../design/dialog";
import { count, messageOf } from "../design/format";
import { Icon } from "../design/icon";
import { graphCanvas } from "../export/canvas";
import { saveEverything, ways } from "../export/ways";
import { sharesSourceFiles, sourceFiles } from "../origins/files";
import { showShare } from "../state/dialogs";
import { lessonPlace } from "../state/lesson";
import { source } from "../state/store";
import { finishTyping } from "../state/unfinished";
import { CopyField } from "./copy-field";
import { EmbedField } from "./embed-field";
import { linkToExample, linkToPage, pageAddress } from "./page-link";

/** The shortest limit on a message among common chat programs. */
const longLink = 2000;

type Shared = { link: string; exampleLink: string | undefined; lessonLink: string | undefined } | { refusal: string };

export async function shareCurrentText(): Promise<Shared> {
  await finishTyping();
  try {
    const step = lessonPlace.peek()?.inLink;
    return {
      link: await linkToPage(),
      exampleLink: linkToExample(),
      lessonLink: typeof step === "string" ? `${pageAddress()}#lesson=${step}` : undefined,
    };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

export function ShareDialog({ onClose, ...shared }: Shared & { onClose: () => void }) {
  return (
    <Dialog title="Share" onClose={onClose}>
      {"refusal" in shared ? (
        <SendTheFile>This text does not fit in a link: {shared.refusal}.</SendTheFile>
      ) : (
        <>
          <p class="muted">
            The link itself holds the text{source.value.scope.other && ", the one it is compared with"}, the view and
            the selection. Nothing is uploaded.
          </p>
          <CopyField key={shared.link} label="Link" text={shared.link} main />
          {shared.link.length > longLink && (
            <SendTheFile>
              This link is {count(shared.link.length, "character")} long, and chat programs may cut it.
            </SendTheFile>
          )}
          {shared.lessonLink && (
            <CopyField label="Short link to this step, without your text" text={shared.lessonLink} />
          )}
          {shared.exampleLink && (
            <CopyField label="Short link to this example, without view and selection" text={shared.exampleLink} />
          )}
        </>
      )}
      {sourceFiles.value.length > 0 && <SourceFilesChoice />}
      <OtherWays link={"link" in shared ? shared.link : undefined} />
    </Dialog>
  );
}

function SourceFilesChoice() {
  const toggle = () => {
    sharesSourceFiles.value = !sharesSourceFiles.value;
    showShare();
  };
  return (
    <label>
      <input type="checkbox" checked={sharesSourceFiles.value} onChange={toggle} /> Put{" "}
      {sourceFiles.value.map(({ name }) => name).join(", ")} in the link and the saved file too
    </label>
  );
}

function SendTheFile({ children }: { children: string[] }) {
  return (
    <div class="callout warning">
      <Icon name="warning" />
      <p>
        {children}{" "}
        <button type="button" class="link" onClick={saveEverything}>
          Save a file to send instead
        </button>
      </p>
    </div>
  );
}

function OtherWays({ link }: { link: string | undefined }) {
  return (
    <div class="share-ways">
      {ways.map(({ label, detail, run, needsGraph }) => {
        const isOff = needsGraph && !graphCanvas();
        return (
          <button key={label} type="button" class="menu-item" aria-disabled={isOff} onClick={() => isOff || run()}>
            <span class="menu-label">{label}</span>
            <span class="menu-detail">{isOff ? "Open the Graph tab first" : detail}</span>
          </button>
        );
      })}
      {link && <EmbedField link={link} />}
    </div>
  );
}
