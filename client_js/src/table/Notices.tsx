/** What the viewer must not miss, whichever panel is open: trouble, a pause, and questions for the GM. */

import { DatabaseZap, Eye, MessageCircleQuestion, Pause, RefreshCw, WifiOff } from "lucide-preact";
import { describeFeat } from "../feats/describe";
import { Banner } from "../history/Banner";
import { Claims } from "../people/Claims";
import {
  byTurns,
  connectionState,
  isGm,
  isOrdered,
  isOutdated,
  live,
  paused,
  seats,
  send,
  stableComputed,
  status,
  viewAs,
  visiting,
} from "../session";
import { Button, Notice } from "../ui";
import { Pending } from "./Pending";

function Request({ text, answer }: { text: string; answer(allow: boolean): void }) {
  return (
    <Notice icon={MessageCircleQuestion} look="asks">
      <span class="grow">{text}</span>
      <Button small kind="primary" onClick={() => answer(true)}>
        Allow
      </Button>
      <Button small onClick={() => answer(false)}>
        Refuse
      </Button>
    </Notice>
  );
}

const requests = stableComputed(() =>
  isGm.value ? Object.entries(live.value.combatants).filter(([, each]) => each.requested_feat) : [],
);

export function Notices() {
  return (
    <section class="notices" aria-label="Notices" aria-live="polite">
      <Banner />
      {connectionState.value === "offline" && (
        <Notice icon={WifiOff} look="trouble">
          Reconnecting. What you do now is sent once the server is back.
        </Notice>
      )}
      {connectionState.value === "online" && !status.value.storing && (
        <Notice icon={DatabaseZap} look="trouble">
          The server cannot reach its storage. Nothing can change until that is back.
        </Notice>
      )}
      {isOutdated.value && (
        <Notice icon={RefreshCw}>
          <span class="grow">The server has a new version of this page.</span>
          <Button small kind="primary" onClick={() => location.reload()}>
            Reload
          </Button>
        </Notice>
      )}
      <Pending />
      {visiting.value && (
        <Notice icon={Eye}>
          <span class="grow">This is one of the party's earlier fights.</span>
          <a class="button small" href="#/table">
            Back to the table
          </a>
        </Notice>
      )}
      {viewAs.value && (
        <Notice icon={Eye}>
          You see what {seats.value[viewAs.value]?.name ?? "a spectator"} sees, and can change nothing.
        </Notice>
      )}
      {paused.value && (
        <Notice icon={Pause}>
          <span class="grow">The game is paused.</span>
          {isGm.value && (
            <Button small onClick={() => send({ type: "pause", paused: false })}>
              Resume
            </Button>
          )}
        </Notice>
      )}
      <Claims />
      {requests.value.map(([combatant, { name, feat, requested_feat }]) => (
        <Request
          key={combatant}
          text={`${name} asks ${feat || (isOrdered.value && !byTurns.value) ? "to change to" : "for"}: ${describeFeat(requested_feat ?? {}, true)}`}
          answer={(allow) => send({ type: "answer_request", combatant, allow })}
        />
      ))}
    </section>
  );
}
