import { Dialog } from "../design/dialog";
import { isFailedImport } from "../design/failed-import";
import { count, formatNumber, messageOf } from "../design/format";
import { Icon } from "../design/icon";
import { untouchedFragment } from "../drafts/history";
import { openingExample } from "../examples/examples";
import { linkToExample, linkToPage, pageAddress } from "../share/page-link";
import { closeDialog, show } from "../state/dialogs";
import { steppers } from "../state/stepper";

/** What the largest QR code holds, with the least error correction. */
const mostBytes = 2953;
/** Beyond this the squares are too small for a phone at the back of a room. */
const denseBytes = 700;
/** A longer address is of no use to read or type. */
const longestShown = 90;

const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

interface Code {
  link: string;
  what: string;
  /** The side, in squares with the quiet border, and the outline of the dark ones. */
  size: number;
  path: string;
}

/** The shortest address of what is on the screen. */
async function target(): Promise<Pick<Code, "link" | "what">> {
  const step = steppers.peek().find(({ fragment }) => fragment)?.fragment;
  if (step) return { link: pageAddress() + step, what: "this lesson" };
  // The bare address shows a visitor's own last work, not the opening example.
  const origin = untouchedFragment();
  const example = origin === "" ? `${pageAddress()}#example=${openingExample.id}` : linkToExample();
  if (example) return { link: example, what: "this example" };
  return { link: origin?.startsWith("#url=") ? pageAddress() + origin : await linkToPage(), what: "this text" };
}

async function makeCode(): Promise<Code> {
  const { link, what } = await target();
  if (link.length > mostBytes) {
    throw new Error(`its link is ${count(link.length, "character")} long, and a code holds ${formatNumber(mostBytes)}`);
  }
  const { encode } = await import("uqr");
  const { size, data } = encode(link, { ecc: link.length > denseBytes ? "L" : "M", border: 4 });
  const path = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  return { link, what, size, path };
}

export const showQrCode = () =>
  show(() =>
    makeCode().then(
      (code) => <QrDialog {...code} />,
      (error: unknown) => {
        if (isFailedImport(error)) throw error;
        return (
          <Dialog title="No QR code" onClose={closeDialog}>
            <p>This text does not fit in a QR code: {messageOf(error)}.</p>
            <p class="muted">
              A lesson or an example always fits. So does a file on a site of yours, opened with #url= and its address.
            </p>
          </Dialog>
        );
      },
    ),
  );

function QrDialog({ link, what, size, path }: Code) {
  const warning = isLoopback
    ? "Only this computer can open that address. In a room, open the one that irpad serve --host prints for the slide."
    : link.length > denseBytes && "This code is dense, so phones will have to come close.";
  return (
    <Dialog title={`Scan to open ${what}`} onClose={closeDialog}>
      <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code" shape-rendering="crispEdges">
        <rect width={size} height={size} fill="white" />
        <path d={path} fill="black" />
      </svg>
      {link.length <= longestShown && <p class="qr-address code">{link.replace(/^https:\/\//, "")}</p>}
      {warning && (
        <p class="qr-warning muted">
          <Icon name="warning" /> {warning}
        </p>
      )}
    </Dialog>
  );
}
