/** Tells a person who is not looking that it is their move, and a screen reader what happened. */
import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import {
  acting,
  awaited,
  byTurns,
  combatants,
  followOffers,
  isGm,
  isMine,
  isRunByGm,
  lineup,
  live,
  onLiveCards,
  outlook,
  past,
  round,
  select,
  selected,
  sound,
  standing,
  status,
} from "../session";
import { tab } from "../ui";
import { next } from "./next";

const myMove = computed(() => {
  if (next.value.urgent) return true;
  if (!isGm.value || past.value) return false;
  const asked =
    status.value.claims?.length || Object.values(combatants.value).some((each) => each.requested_feat);
  const playersReady =
    outlook.value.commands.includes("roll_initiative") &&
    !byTurns.value &&
    !standing.value.every(isRunByGm) &&
    awaited.value.every(isRunByGm);
  return Boolean(asked || playersReady || gmsTurn.value);
});

/** The combatant that a player should be thinking about. */
const focus = computed(() => {
  return isGm.value || past.value ? undefined : (awaited.value.find(isMine) ?? lineup.value.find(isMine));
});

/** Turn by turn, the GM has each of their own in hand as its turn comes, and nobody during a player's. */
const gmsTurn = computed(() => {
  const [id] = isGm.value && byTurns.value && !past.value ? acting.value : [];
  return id && (isRunByGm(id) ? id : "");
});

const isExploring = computed(
  () => live.value.next.between_fights && !past.value && focus.value !== undefined,
);

let audio: AudioContext | undefined;

function chime(): void {
  // A browser lets no page make a sound before it has been touched.
  if (!navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [index, frequency] of [587, 880].entries()) {
    const start = audio.currentTime + index * 0.11;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

export function useAttention(): void {
  useEffect(() => {
    const title = computed(() => `${myMove.value ? "Your move! " : ""}${live.value.name} · Fraylog`);
    const stops = [
      title.subscribe((text) => {
        document.title = text;
      }),
      myMove.subscribe((mine) => mine && sound.value && chime()),
      focus.subscribe((id) => id && select([id])),
      gmsTurn.subscribe((id) => id !== undefined && select(id ? [id] : [])),
      // On a phone, the list of combatants has nothing for a player to do between fights.
      isExploring.subscribe((exploring) => {
        if (exploring && tab.peek() === "fight") tab.value = "board";
      }),
      followOffers(),
      round.subscribe(() => focus.value && !selected.value.some(isMine) && select([focus.value])),
    ];
    return () => {
      for (const stop of stops) stop();
      document.title = "Fraylog";
    };
  }, []);
}

export function Announcer() {
  const announcement = useSignal("");
  useEffect(
    () =>
      onLiveCards((cards) => {
        announcement.value = cards
          .map((card) => (card.speaker ? `${card.speaker}: ${card.text}` : card.text))
          .join(" ");
      }),
    [],
  );
  return (
    <section class="sr-only" aria-label="Announcements" aria-live="polite">
      <p>{announcement}</p>
      <p>{next.value.urgent && `Your move: ${next.value.text} ${next.value.detail}`}</p>
    </section>
  );
}
