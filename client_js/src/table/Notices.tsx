/** What the viewer must not miss, whichever panel is open: trouble, a pause, and questions for the GM. */

import { DatabaseZap, Eye, MessageCircleQuestion, Pause, WifiOff } from "lucide-preact";
import { useState } from "preact/hooks";
import { describeFeat, isOffSheet } from "../feats/describe";
import { Banner } from "../history/Banner";
import { Claims } from "../people/Claims";
import {
  combatants,
  connectionState,
  isGm,
  isRunByGm,
  live,
  may,
  paused,
  round,
  seats,
  send,
  stableComputed,
  status,
  viewAs,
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

/** The acts that players have declared although their sheets do not hold them, and that are still to resolve. */
const offSheetActs = stableComputed(() =>
  Object.entries(combatants.value).flatMap(([combatant, { name, feat, sheet }]) =>
    isGm.value && feat && !isRunByGm(combatant) && may(combatant, "declare") && isOffSheet(feat, sheet)
      ? { combatant, text: `${name} declares an act that is not on the sheet: ${describeFeat(feat, true)}` }
      : [],
  ),
);

function OffSheetActs() {
  const [allowed, setAllowed] = useState<string[]>([]);
  const refuse = (combatant: string) =>
    send(
      may(combatant, "withdraw")
        ? { type: "withdraw", combatant }
        : { type: "declare", combatant, feat: { type: "wait" } },
    );
  return offSheetActs.value.map(({ combatant, text }) => {
    const key = `${round.value} ${combatant} ${text}`;
    const answer = (allow: boolean) => (allow ? setAllowed([...allowed, key]) : refuse(combatant));
    return !allowed.includes(key) && <Request key={combatant} text={text} answer={answer} />;
  });
}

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
      <Pending />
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
      <OffSheetActs />
      {requests.value.map(([combatant, { name, requested_feat }]) => (
        <Request
          key={combatant}
          text={`${name} asks to change to: ${describeFeat(requested_feat ?? {}, true)}`}
          answer={(allow) => send({ type: "answer_request", combatant, allow })}
        />
      ))}
    </section>
  );
}
