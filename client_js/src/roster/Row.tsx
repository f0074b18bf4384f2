import { computed, useComputed } from "@preact/signals";
import { Check, CircleDashed, Clock, Crosshair, EyeOff, Hand } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Avatar, HealthBar } from "../combatants/Avatar";
import { giveBack } from "../combatants/giveBack";
import { describeFeat } from "../feats/describe";
import {
  activate,
  aiming,
  type CombatantView,
  canAct,
  canClaim,
  combatants,
  declareAt,
  hovered,
  isMine,
  partsOf,
  pending,
  phase,
  reveal,
  role,
  seat,
  seats,
  select,
  selected,
  send,
  stableComputed,
  wouldTarget,
} from "../session";
import { Button } from "../ui";

const playing = computed(() => Object.keys(combatants.value).some(isMine));

const pendingFeats = stableComputed(() =>
  pending.value
    .flatMap(({ command }) => partsOf(command))
    .flatMap((part) => (part.type === "declare" ? part.combatant : [])),
);

/** What the combatant is up to, as far as this viewer knows. */
function activity(each: CombatantView): [text: string, state: "done" | "idle" | "plain"] {
  const { out, feat, declared, requested_feat } = each;
  if (out) return ["", "plain"];
  if (requested_feat) return [`Asks: ${describeFeat(requested_feat)}`, "idle"];
  if (phase.value === "resolve") return [describeFeat(feat ?? { type: "wait" }), "plain"];
  if (phase.value !== "declare") return ["", "plain"];
  if (declared) return [feat ? describeFeat(feat) : "Declared in secret", "done"];
  return each.seat || role.value === "gm" ? ["Yet to declare", "idle"] : ["", "plain"];
}

/** One combatant. It reads only its own part of the view, so a patch redraws only the rows that it changes. */
export function Row({ id, note }: { id: string; note?: string | undefined }) {
  const each = useComputed(() => combatants.value[id]).value;
  const chosen = useComputed(() => selected.value.includes(id)).value;
  const isSending = useComputed(() => pendingFeats.value.includes(id)).value;
  const targetable = useComputed(() => wouldTarget(id)).value;

  // A row that goes from under the pointer gets no leave event.
  useEffect(
    () => () => {
      if (hovered.peek() === id) hovered.value = null;
    },
    [id],
  );
  const ref = useRef<HTMLLIElement>(null);
  // The feat's form opens over the foot of the list, and a token may be picked whose row is far down it.
  useEffect(() => {
    if (chosen && selected.peek().length === 1) ref.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  if (!each) return null;

  const [doing, state] = activity(each);
  const mine = each.seat !== null && each.seat === seat.value && role.value === "player";
  const player = each.seat && each.seat === seat.value ? "you" : seats.value[each.seat ?? ""]?.name;
  const claimable = canClaim(each) && (phase.value === "setup" || !playing.value);
  const line = [note ?? doing, ...each.conditions.map((condition) => condition.name)]
    .filter((words) => words && words !== each.status)
    .join(" · ");
  const click = (event: MouseEvent) => {
    const add = event.shiftKey || event.ctrlKey || event.metaKey;
    if (add || aiming.value) activate(id, add);
    else select([id]);
    reveal(id);
  };
  const hover = (on: boolean) => () => {
    hovered.value = on ? id : null;
  };

  return (
    <li
      ref={ref}
      class={`fighter ${chosen ? "chosen" : ""} ${each.out ? "out" : ""}`}
      onPointerEnter={hover(true)}
      onPointerLeave={hover(false)}
    >
      <button type="button" class="fighter-main" aria-pressed={chosen} onClick={click}>
        <Avatar of={each} />
        <span class="grow">
          <span class="fighter-top">
            <b class="clip">
              <bdi>{each.name}</bdi>
            </b>
            {each.concealed && <EyeOff class="secret" size={14} role="img" aria-label="unseen by players" />}
            {player && <bdi class="fighter-player clip">{player}</bdi>}
            <span class="sr-only">, {each.side},</span>
            <span class="fighter-health">{each.status || each.health}</span>
          </span>
          <HealthBar of={each} />
          {line && (
            <span class={`fighter-doing ${state}`}>
              {isSending && <Clock size={13} role="img" aria-label="waiting to be sent" />}
              {state === "done" && !isSending && <Check size={13} role="img" aria-label="declared" />}
              {state === "idle" && <CircleDashed size={13} aria-hidden="true" />}
              <span class="clip" title={line}>
                {line}
              </span>
            </span>
          )}
        </span>
      </button>
      {claimable ? (
        <Button
          small
          class="claim"
          icon={Hand}
          label={`Take ${each.name}`}
          onClick={() => send({ type: "claim", combatant: id })}
        >
          Take
        </Button>
      ) : mine && phase.value === "setup" && canAct.value ? (
        // It stands where Take stood, so the second click of a double click must not count.
        <Button
          small
          aria-label={`Give back ${each.name}`}
          onClick={(event) => event.detail < 2 && giveBack(id)}
        >
          Give back
        </Button>
      ) : (
        targetable && (
          <Button class="aim" icon={Crosshair} label={`Target ${each.name}`} onClick={() => declareAt(id)} />
        )
      )}
    </li>
  );
}
