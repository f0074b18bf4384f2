/** The party's links. None is on screen until it is asked for, since the screen may be on a stream. */
import { Copy, EyeOff, QrCode as QrIcon, RefreshCw } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { encode } from "uqr";
import { ask, type LinkBase, type Links, pageBase, reachableBases, seats, showError } from "../session";
import { Button, confirm, copyText, toast, useAnswer } from "../ui";

export function useLinks() {
  const { answer, setAnswer, problem } = useAnswer(() => ask({ type: "links" }), [seats.value]);
  const bases: LinkBase[] = answer ? reachableBases(answer.bases, pageBase()) : [];
  const renew = async (link: string, consequence: string) => {
    const text = `The old link stops working. ${consequence}`;
    if (!(await confirm({ title: "Renew this link?", text, action: "Renew", danger: true }))) return;
    const renewed: Links | null = await ask({ type: "renew_link", link }).catch(showError);
    if (!renewed) return;
    setAnswer(renewed);
    toast("The link is renewed. Send out the new one.");
  };
  return { links: answer, bases, renew, problem };
}

function QrCode({ text }: { text: string }) {
  const { data, size } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="QR code of the link">
      <path d={squares.join("")} />
    </svg>
  );
}

interface Props {
  /** Such as "the players' link". */
  what: string;
  url: string;
  primary?: boolean;
  onRenew?(): void;
  children?: ComponentChildren;
}

export function LinkControls({ what, url, primary, onRenew, children }: Props) {
  const [shown, setShown] = useState(false);
  return (
    <>
      <div class="row wrap">
        <Button
          kind={primary ? "primary" : "plain"}
          icon={Copy}
          aria-label={`Copy link for ${what}`}
          onClick={() => copyText(url, `Link for ${what} copied.`)}
        >
          Copy link
        </Button>
        <Button
          icon={shown ? EyeOff : QrIcon}
          aria-label={`${shown ? "Hide" : "Show"} link for ${what}`}
          onClick={() => setShown(!shown)}
        >
          {shown ? "Hide" : "Show"}
        </Button>
        {onRenew && <Button icon={RefreshCw} label={`Renew link for ${what}`} onClick={onRenew} />}
        {children}
      </div>
      {shown && (
        <div class="shown-link">
          <QrCode text={url} />
          <code>{url}</code>
        </div>
      )}
    </>
  );
}
