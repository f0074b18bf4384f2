import { computed } from "@preact/signals";
import { UserPlus } from "lucide-preact";
import { RosterButtons } from "../library/RosterButtons";
import {
  acting,
  canAct,
  combatants,
  isGm,
  order,
  phase,
  select,
  sideColour,
  sides,
  stableComputed,
  standing,
} from "../session";
import { openAddCombatant } from "../sheet/open";
import { Button } from "../ui";
import { Row } from "./Row";
import { Seats } from "./Seats";
import "./roster.css";

/** Each side with its members. */
const groups = stableComputed(() => {
  const members = new Map<string, string[]>(sides.value.map((side) => [side, []]));
  for (const [id, { side }] of Object.entries(combatants.value)) {
    if (!members.has(side)) members.set(side, []);
    members.get(side)?.push(id);
  }
  return [...members].filter(([, ids]) => ids.length > 0);
});
const firstToAct = computed(() => acting.value[0]);

function Sides() {
  if (groups.value.length === 0) return <p class="empty">Nobody is here yet.</p>;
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

const keepInSight = (step: HTMLElement | null) => step?.scrollIntoView({ block: "nearest" });

function Order() {
  // Where some scores are secret or are words, the steps are counted instead.
  const byScore = order.value.flat().every((turn) => turn.initiative !== undefined && !turn.label);
  const placed = new Set(order.value.flat().map((turn) => turn.combatant));
  const others = groups.value.flatMap(([, ids]) => ids).filter((id) => !placed.has(id));
  return (
    <>
      <ol class="bare">
        {order.value.map((step, index) => {
          const now = step.some((turn) => turn.combatant === firstToAct.value);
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
                {(now || done) && <small>{now ? "next" : "done"}</small>}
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

export function Roster() {
  const ordered = phase.value === "resolve";
  return (
    <>
      <Seats />
      <div class="roster-head">
        <h2 class="grow">{ordered ? "Order of action" : "Combatants"}</h2>
        {isGm.value && <RosterButtons />}
        {isGm.value && (
          <Button
            small
            icon={UserPlus}
            aria-label="Add combatant"
            disabled={!canAct.value}
            onClick={openAddCombatant}
          >
            Add
          </Button>
        )}
      </div>
      <div class="roster">{ordered ? <Order /> : <Sides />}</div>
    </>
  );
}
