import { UserPlus } from "lucide-preact";
import { RosterButtons } from "../library/RosterButtons";
import {
  acting,
  byTurns,
  canAct,
  combatants,
  isGm,
  isOrdered,
  lineup,
  order,
  select,
  sendAll,
  sideColour,
  sideViews,
  stableComputed,
  standing,
} from "../session";
import { openAddCombatant } from "../sheet/open";
import { Button } from "../ui";
import { Row } from "./Row";
import { Seats } from "./Seats";
import "./roster.css";

/** Those whom the GM has yet to bring into the fight. */
const waiting = stableComputed(() =>
  lineup.value.filter((id) => combatants.value[id]?.may.includes("bring_in")),
);
/** Each side with its other members. */
const groups = stableComputed(() =>
  sideViews.value
    .map(({ name, combatants: ids }) => [name, ids.filter((id) => !waiting.value.includes(id))] as const)
    .filter(([, ids]) => ids.length > 0),
);
/** In a declared round, one step is next. Turn by turn, the turns of the unseen are open beside that of another. */
const current = stableComputed(() => acting.value.slice(0, byTurns.value ? undefined : 1));

function Sides() {
  if (lineup.value.length === 0) return <p class="empty">Nobody is here yet.</p>;
  return groups.value.map(([side, ids]) => (
    <div key={side} class="side" style={{ "--side": sideColour(side) }}>
      <div class="side-head">
        <h3 class="eyebrow clip">{side}</h3>
        {isGm.value && ids.length > 1 && (
          <Button
            small
            kind="ghost"
            aria-label={`Select all ${side}`}
            onClick={() => select(ids.filter((id) => standing.value.includes(id)))}
          >
            Select all
          </Button>
        )}
      </div>
      <ul class="bare">
        {ids.map((id) => (
          <Row key={id} id={id} />
        ))}
      </ul>
    </div>
  ));
}

/** Where the whole page scrolls, as a replay does on a phone, that would take the board off the screen. */
function keepInSight(step: HTMLElement | null): void {
  if (step && document.documentElement.scrollHeight <= innerHeight) step.scrollIntoView({ block: "nearest" });
}

function Order() {
  // Where some scores are secret or are words, the steps are counted instead.
  const byScore = order.value.flat().every((turn) => turn.initiative !== undefined && !turn.label);
  const placed = new Set(order.value.flat().map((turn) => turn.combatant));
  const others = groups.value.flatMap(([, ids]) => ids).filter((id) => !placed.has(id));
  return (
    <>
      <ol class="bare">
        {order.value.map((step, index) => {
          const now = step.some((turn) => current.value.includes(turn.combatant));
          const done = step.every((turn) => turn.acted);
          const known = step.find((turn) => turn.initiative !== undefined);
          return (
            <li
              key={step[0]?.combatant}
              ref={now ? keepInSight : null}
              class={done ? "step done" : "step"}
              aria-current={now ? "step" : undefined}
            >
              <span class="step-mark" title={byScore ? "Initiative" : "Place in the order"}>
                <b>{byScore ? known?.initiative : `${index + 1}.`}</b>
                {(now || done) && <small>{done ? "done" : byTurns.value ? "now" : "next"}</small>}
              </span>
              <ul class="bare grow">
                {known?.label && <li class="step-label">{known.label}</li>}
                {step.map((turn) => (
                  <Row
                    key={turn.combatant}
                    id={turn.combatant}
                    note={turn.choosing ? "Choosing…" : undefined}
                  />
                ))}
              </ul>
            </li>
          );
        })}
      </ol>
      {others.length > 0 && (
        <ul class="bare side">
          {others.map((id) => (
            <Row key={id} id={id} />
          ))}
        </ul>
      )}
    </>
  );
}

function Waiting() {
  const ids = waiting.value;
  if (ids.length === 0) return null;
  const bringAll = () => sendAll(ids.map((combatant) => ({ type: "bring_in", combatant })));
  return (
    <section class="side" style={{ "--side": "var(--secret)" }} aria-label="Not in the fight">
      <div class="side-head">
        <h3 class="eyebrow clip">Not in the fight</h3>
        {ids.length > 1 && canAct.value && (
          <Button small kind="ghost" onClick={bringAll}>
            Bring all in
          </Button>
        )}
      </div>
      <ul class="bare">
        {ids.map((id) => (
          <Row key={id} id={id} />
        ))}
      </ul>
    </section>
  );
}

export function Combatants() {
  return (
    <div class="roster">
      {isOrdered.value ? <Order /> : <Sides />}
      <Waiting />
    </div>
  );
}

export function Roster() {
  return (
    <>
      <Seats />
      <div class="roster-head">
        <h2 class="grow">{isOrdered.value ? "Order of action" : "Combatants"}</h2>
        {isGm.value && <RosterButtons />}
        {isGm.value && (
          <Button
            small
            icon={UserPlus}
            aria-label="Add combatant"
            disabled={!canAct.value}
            onClick={openAddCombatant}
          >
            {!isOrdered.value && "Add"}
          </Button>
        )}
      </div>
      <Combatants />
    </>
  );
}
