import { computed } from "@preact/signals";
import { Dices } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { FacesField } from "../dice/FacesField";
import { facesHint, withFaces } from "../dice/faces";
import { withMinus } from "../dice/signs";
import { titleOf } from "../forms";
import {
  epoch,
  isGm,
  isRunByGm,
  may,
  nameOf,
  outlook,
  type RequestView,
  send,
  seq,
  settings,
} from "../session";
import { Button } from "../ui";

/** The rolls that are asked for, and that this viewer may enter. The GM may enter anyone's. */
export const requests = computed(() => outlook.value.rolls.filter((each) => may(each.combatant, "roll")));

/** Those of them that nobody else is asked for. */
export const ownRequests = computed(() =>
  requests.value.filter(
    (each) => !isGm.value || isRunByGm(each.combatant) || !settings.value.players_enter_dice,
  ),
);

const leave = (some: RequestView[]) =>
  send({ type: "roll", faces: Object.fromEntries(some.map(({ id }) => [id, []])) });

/** The server also makes the viewer's later rolls in this action, unless that would take in a player's. */
export const leaveOwnToServer = () =>
  ownRequests.value.length < requests.value.length ? leave(ownRequests.value) : send({ type: "roll" });

/** A request that an undo brings back does not take the focus, or the key for the next undo would be dead. */
let jumpedAt = 0;
epoch.subscribe(() => {
  jumpedAt = seq.peek();
});

function about({ combatant, against, faces }: RequestView): string {
  const whose = `for ${nameOf(combatant)}${against ? `, against ${nameOf(against)}` : ""}`;
  return faces.length > 0 ? `${whose}. So far ${faces.map(withMinus).join(" ")}; roll on` : whose;
}

export function RollRequests() {
  const [typed, setTyped] = useState<Record<string, number[]>>({});
  const form = useRef<HTMLFormElement>(null);
  const [asked, own] = [requests.value, ownRequests.value];
  const shown = [...own, ...asked.filter((each) => !own.includes(each))];
  const faces = withFaces(Object.fromEntries(asked.map(({ id }) => [id, typed[id] ?? []])));

  useEffect(() => {
    // Someone who is typing, here or in the chat, keeps their place.
    if (
      own[0] &&
      seq.peek() !== jumpedAt &&
      !document.activeElement?.matches("input, textarea, select, dialog *")
    )
      form.current?.querySelector("input")?.focus();
  }, [own[0]?.id]);

  const isEmpty = Object.keys(faces).length === 0;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    if (!isEmpty) void send({ type: "roll", faces });
  };
  return (
    <form ref={form} class="dock roll-requests" aria-label="Real dice" onSubmit={submit}>
      <div class="dock-head">
        <h2>{own.length > 0 ? "Roll your dice" : "The players are rolling"}</h2>
      </div>
      <div class="dock-body">
        {shown.map((each) => (
          <div key={each.id} class="roll-request">
            <FacesField
              name={titleOf(each.name)}
              notation={each.notation}
              about={about(each)}
              placeholder={facesHint(each.faces.length > 0 ? `d${each.sides}` : each.notation, each.sides)}
              onChange={(entered) => setTyped({ ...typed, [each.id]: entered })}
            />
            <Button
              icon={Dices}
              label={`Let the server roll for ${nameOf(each.combatant)}`}
              onClick={() => leave([each])}
            />
          </div>
        ))}
      </div>
      <div class="dock-foot">
        <Button kind="primary" class="grow" type="submit" disabled={isEmpty}>
          Enter the dice
        </Button>
      </div>
    </form>
  );
}
