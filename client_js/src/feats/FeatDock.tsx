import { Pencil } from "lucide-preact";
import {
  actors,
  combatants,
  featDraft,
  inHand,
  isOrdered,
  listNames,
  may,
  ruleset,
  selected,
  sendAll,
} from "../session";
import { Button, focusPanel, useShortcut } from "../ui";
import { BetweenFights } from "./BetweenFights";
import { describeFeat } from "./describe";
import { FeatChooser } from "./FeatChooser";
import { Odds } from "./Odds";
import { Question, questions } from "./Question";
import { ownRequests, RollRequests, requests } from "./RollRequests";
import { TurnDock } from "./TurnDock";
import { useOdds } from "./useOdds";
import "./feats.css";

/** Under the roster: the rolls or the choice that the table waits for, or else the selection's feat. */
export function FeatDock() {
  const [asked] = questions.value;
  const [actor] = actors.value;
  useShortcut({
    group: "Combatants",
    keys: ["a"],
    label: "Choose the selection's feat",
    when: () => Boolean(actor),
    run: () => actor && openChooser(actor),
  });
  if (asked ? ownRequests.value.length > 0 : requests.value.length > 0) return <RollRequests />;
  if (asked) return <Question key={JSON.stringify(asked)} {...asked} />;
  if (!ruleset.value) return null;
  const user = selected.value.find((id) => may(id, "perform"));
  if (user) return <BetweenFights key={user} actor={user} />;
  if (inHand.value) return <TurnDock key={inHand.value} actor={inHand.value} rules={ruleset.value} />;
  if (!actor) return null;
  const isDeclared = isOrdered.value || actors.value.every((id) => combatants.value[id]?.declared);
  return isDeclared && !featDraft.value ? (
    <Declared actor={actor} />
  ) : (
    <FeatChooser actor={actor} rules={ruleset.value} />
  );
}

function openChooser(actor: string): void {
  featDraft.value ??= combatants.value[actor]?.feat ?? { type: "attack" };
  focusChooser();
}

const focusChooser = () => focusPanel("fight", ".dock [aria-pressed=true]");

/** The dock folded away, once there is a feat. */
function Declared({ actor }: { actor: string }) {
  const feat = combatants.value[actor]?.feat ?? { type: "wait" };
  const odds = useOdds(actor, feat);
  const withdraw = async () => {
    const ack = await sendAll(actors.value.map((combatant) => ({ type: "withdraw", combatant })));
    if (ack && document.activeElement?.matches(".fight-panel")) focusChooser();
  };

  return (
    <section class="dock settled" aria-label="Declared feat">
      <div class="dock-head">
        <h2 class="clip grow">{listNames(actors.value)}</h2>
        {!isOrdered.value && (
          <Button small kind="ghost" onClick={withdraw}>
            Withdraw
          </Button>
        )}
        <Button small icon={Pencil} aria-label="Change the feat" onClick={() => openChooser(actor)}>
          Change
        </Button>
      </div>
      {actors.value.length === 1 && (
        <>
          <p class="dock-feat">{describeFeat(feat)}</p>
          <Odds {...odds} />
        </>
      )}
    </section>
  );
}
