/** The table for OBS or a TV: nothing to click, and all of it readable from across a room. */

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Board } from "../board";
import { Avatar, HealthBar } from "../combatants/Avatar";
import { CheckDetails } from "../dice/CheckDetails";
import { Speaker } from "../log/Speaker";
import {
  acting,
  ask,
  type Card,
  combatants,
  connectionState,
  epoch,
  hasBegun,
  isBetweenFights,
  isGm,
  lineup,
  live,
  onPlayCards,
  order,
  outlook,
  past,
  paused,
} from "../session";
import { followSharedReplays } from "../timeline/sharedReplay";
import { shownRoundName } from "../timeline/state";
import { useWhileMounted } from "../ui";
import "./stream.css";

const MOST_ROWS = 14;
const MOST_CHECKS = 3;

function Lineup() {
  const turns = new Map(order.value.flat().map((turn) => [turn.combatant, turn]));
  const isOut = (id: string) => Number(combatants.value[id]?.out);
  const ids = [...new Set([...turns.keys(), ...lineup.value.toSorted((a, b) => isOut(a) - isOut(b))])];
  // Nobody can scroll, so a long order moves up as the round goes on.
  const from = Math.max(0, Math.min(ids.indexOf(acting.value[0] ?? "") - 2, ids.length - MOST_ROWS));
  const shown = ids.slice(from, from + MOST_ROWS);
  return (
    <ol class="bare lineup" aria-label="Order of action">
      {shown.map((id) => {
        const [each, turn] = [combatants.value[id], turns.get(id)];
        return (
          each && (
            <li key={id} aria-current={acting.value.includes(id) ? "step" : undefined}>
              {turns.size > 0 && <span class="lineup-rank">{turn?.acted ? "✓" : turn?.initiative}</span>}
              <Avatar of={each} />
              <div class="grow">
                <p class="row">
                  <b class="clip grow">
                    <bdi>{each.name}</bdi>
                  </b>{" "}
                  <small>{each.status || each.health}</small>
                </p>
                <HealthBar of={each} />
              </div>
            </li>
          )
        );
      })}
      {ids.length > shown.length && <li class="muted">and {ids.length - shown.length} more</li>}
    </ol>
  );
}

const lastRoll = (cards: Card[]) => cards.findLast((card) => card.checks?.length);

function LatestRoll() {
  const card = useSignal<Card | undefined>(undefined);
  useWhileMounted(() => {
    let reads = 0;
    const read = async () => {
      const mine = ++reads;
      const page = await ask({ type: "log" }).catch(() => null);
      if (page && mine === reads) card.value = lastRoll(page.cards);
    };
    let wasPast = false;
    return [
      epoch.subscribe(read),
      past.subscribe((now) => {
        if (wasPast !== (now !== null)) card.value = undefined;
        if (wasPast && !now) void read();
        wasPast = now !== null;
      }),
      onPlayCards((cards) => {
        const roll = lastRoll(cards);
        if (!roll) return;
        reads++;
        card.value = roll;
      }),
    ];
  });
  if (!card.value) return null;
  const { text, checks = [], result } = card.value;
  return (
    <section class="stream-card latest-roll" data-result={result} aria-label="Latest roll">
      <p>
        <Speaker card={card.value} />
        {text}
      </p>
      <div class="latest-checks">
        {checks.slice(0, MOST_CHECKS).map((check, index) => (
          <CheckDetails key={index} check={check} />
        ))}
      </div>
    </section>
  );
}

export function StreamView({ transparent }: { transparent: boolean }) {
  useWhileMounted(followSharedReplays);
  // The root needs a class of its own, since OBS's browser has no `:has()`.
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("see-through", transparent);
    return () => document.documentElement.classList.remove("see-through");
  }, [transparent]);
  // A GM who adds ?stream to their own address must not broadcast their secrets.
  if (isGm.value) {
    location.replace(`${location.hash}&as=spectator`);
    return null;
  }
  const flag =
    connectionState.value !== "online"
      ? "Reconnecting"
      : past.value
        ? "Replay"
        : paused.value
          ? "Paused"
          : "";
  return (
    <main class="stream">
      <div class="stream-card stream-side">
        <header>
          <h1 class="clip">{live.value.name}</h1>
          <p class="stream-round">
            <b>{shownRoundName}</b> {flag && <span class="stream-flag">{flag}</span>}
          </p>
          <p class="stream-phase">{hasBegun.value && !isBetweenFights.value && outlook.value.stage}</p>
        </header>
        <Lineup />
      </div>
      <div class="stream-board">
        <Board stream transparent={transparent} />
      </div>
      <LatestRoll />
    </main>
  );
}
