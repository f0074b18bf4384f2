/** The GM shows a replay to everyone. Each viewer fetches the moments for themselves, and so sees only their own. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { onSignal, past, type Signal, sendSignal, status, turn } from "../session";
import { display, fetchMoment, goLive, playing, setOut } from "./navigation";
import { perform, performing, speed } from "./playback";
import { branch } from "./state";

/** Someone who has left a showing is drawn in again by one that starts this much later. */
const NEW_SHOWING_MS = 60_000;

/** This GM's own travels are shown to all. */
export const showing = signal(false);
/** The seat of the GM whose replay this viewer is following. */
export const shownBy = signal<string | null>(null);

const pastSeq = computed(() => past.value?.seq ?? null);
const cue = computed(() => (playing.value ? (performing.value ?? pastSeq.value) : pastSeq.value));

export function leadShowings(): () => void {
  let told = false;
  return effect(() => {
    if (pastSeq.value === null || branch.value) showing.value = false;
    if (!playing.value) performing.value = null;
    const seq = showing.value ? cue.value : null;
    if (seq === null && !told) return;
    told = seq !== null;
    sendSignal({ type: "show", seq, playing: performing.value !== null, speed: speed.peek() });
  });
}

let left = false;

/** The viewer takes the controls, and the rest of this showing leaves them alone. */
export function leaveShowing(): void {
  if (!shownBy.peek()) return;
  left = true;
  shownBy.value = null;
  setOut();
}

export function followShowings(): (() => void)[] {
  let heardMs = 0;
  let fetching = false;
  let waiting: Extract<Signal, { type: "show" }> | null = null;
  const end = () => {
    waiting = null;
    if (shownBy.peek()) goLive();
    shownBy.value = null;
  };
  const catchUp = async () => {
    fetching = true;
    while (waiting?.seq && shownBy.peek()) {
      const [shown, stopped] = [waiting, setOut()];
      waiting = null;
      branch.value = null;
      // A viewer whose history has not started has nothing to be shown.
      const moment = await fetchMoment(shown.seq ?? 0).catch(() => null);
      if (!moment || stopped()) continue;
      // An entry that this viewer could not see leaves the last caption up.
      if (!moment.label && shown.playing && past.peek()) continue;
      if (shown.playing) void perform(moment, () => shown.speed, stopped);
      else display(moment);
    }
    fetching = false;
  };
  return [
    onSignal((heard, seat) => {
      if (heard.type !== "show" || showing.peek()) return;
      if (heard.seq === null || performance.now() - heardMs > NEW_SHOWING_MS) left = false;
      heardMs = performance.now();
      if (heard.seq === null) end();
      if (heard.seq === null || left) return;
      shownBy.value = seat;
      waiting = heard;
      if (!fetching) void catchUp();
    }),
    // A screen with no controls must not be stranded in the past.
    turn.subscribe(end),
    effect(() => {
      if (shownBy.value && !status.value.online.includes(shownBy.value)) untracked(end);
    }),
  ];
}
