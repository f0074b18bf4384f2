import { computed, useComputed } from "@preact/signals";
import { Check, CircleDashed, Clock, Crosshair, EyeOff, Hand } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Avatar, HealthBar } from "../combatants/Avatar";
import { giveBack } from "../combatants/giveBack";
import { describeFeat, isOffSheet } from "../feats/describe";
import { formatStat, statLabel } from "../forms/Stats";
import {
  activate,
  aiming,
  awaited,
  byTurns,
  type CombatantView,
  canAct,
  combatants,
  type Data,
  declareAt,
  hasBegun,
  hovered,
  isGm,
  isMine,
  isOrdered,
  may,
  partsOf,
  pending,
  reveal,
  role,
  ruleset,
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
function activity(each: CombatantView, isAwaited: boolean): [text: string, state: "done" | "idle" | "plain"] {
  const { out, feat, declared, requested_feat, sheet } = each;
  const describe = (shown: Data) => describeFeat(shown, isGm.value && isOffSheet(shown, sheet));
  if (out) return ["", "plain"];
  if (requested_feat) return [`Asks: ${describe(requested_feat)}`, "idle"];
  if (byTurns.value) return ["", "plain"];
  if (each.may.includes("bring_in") && !feat) return ["", "plain"];
  if (isOrdered.value) return [describe(feat ?? { type: "wait" }), "plain"];
  if (declared) return [feat ? describe(feat) : "Declared in secret", "done"];
  return isAwaited ? ["Yet to declare", "idle"] : ["", "plain"];
}

/** The ruleset's own figure for health, for those who may know the sheet. */
function HealthFigure({ of }: { of: CombatantView }) {
  const rules = ruleset.value;
  const value = rules && of.stats?.[rules.health_stat];
  if (!rules || value === undefined) return null;
  return (
    <small class="fighter-figure">
      {statLabel(rules.health_stat)} <strong>{formatStat(value, rules.stat_words[rules.health_stat])}</strong>
    </small>
  );
}

/** One combatant. It reads only its own part of the view, so a patch redraws only the rows that it changes. */
export function Row({ id, note }: { id: string; note?: string | undefined }) {
  const each = useComputed(() => combatants.value[id]).value;
  const chosen = useComputed(() => selected.value.includes(id)).value;
  const isSending = useComputed(() => pendingFeats.value.includes(id)).value;
  const isAwaited = useComputed(() => awaited.value.includes(id)).value;
  const mayClaim = useComputed(() => may(id, "claim")).value;
  const mayBringIn = useComputed(() => may(id, "bring_in")).value;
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

  const [doing, state] = activity(each, isAwaited);
  const mine = each.seat !== null && each.seat === seat.value && role.value === "player";
  const player = each.seat && each.seat === seat.value ? "you" : seats.value[each.seat ?? ""]?.name;
  const claimable = mayClaim && (!hasBegun.value || !playing.value);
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
          <span class="fighter-vitals">
            <HealthBar of={each} />
            <HealthFigure of={each} />
          </span>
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
      ) : mine && !hasBegun.value && canAct.value ? (
        // It stands where Take stood, so the second click of a double click must not count.
        <Button
          small
          aria-label={`Give back ${each.name}`}
          onClick={(event) => event.detail < 2 && giveBack(id)}
        >
          Give back
        </Button>
      ) : mayBringIn && !each.out ? (
        <Button
          small
          aria-label={`Bring ${each.name} into the fight`}
          onClick={() => send({ type: "bring_in", combatant: id })}
        >
          Bring in
        </Button>
      ) : (
        targetable && (
          <Button class="aim" icon={Crosshair} label={`Target ${each.name}`} onClick={() => declareAt(id)} />
        )
      )}
    </li>
  );
}
