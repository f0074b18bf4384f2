/** The GM shows a replay to everyone. Each viewer fetches the moments for themselves, and so sees only their own. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { onSignal, past, type Signal, sendSignal, status, turn } from "../session";
import { display, fetchMoment, goLive, interrupt, playing } from "./navigation";
import { playEntry, playingSeq, speed } from "./playback";
import { branch } from "./state";

/** After this long a silence, a signal begins a new replay, which also those who left the last one follow. */
const NEW_REPLAY_MS = 60_000;

/** Whether the moments that this GM looks at are shown to everyone. */
export const sharing = signal(false);
/** The seat of the GM whose replay this viewer is following. */
export const sharedBy = signal<string | null>(null);

const pastSeq = computed(() => past.value?.seq ?? null);
const sharedSeq = computed(() => (playing.value ? (playingSeq.value ?? pastSeq.value) : pastSeq.value));

export function shareReplay(): () => void {
  let told = false;
  return effect(() => {
    if (pastSeq.value === null || branch.value) sharing.value = false;
    if (!playing.value) playingSeq.value = null;
    const seq = sharing.value ? sharedSeq.value : null;
    if (seq === null && !told) return;
    told = seq !== null;
    sendSignal({ type: "show", seq, playing: playingSeq.value !== null, speed: speed.peek() });
  });
}

let left = false;

/** The viewer takes the controls, and ignores the rest of this shared replay. */
export function leaveSharedReplay(): void {
  if (!sharedBy.peek()) return;
  left = true;
  sharedBy.value = null;
  interrupt();
}

export function followSharedReplays(): (() => void)[] {
  let heardMs = 0;
  let fetching = false;
  let waiting: Extract<Signal, { type: "show" }> | null = null;
  const end = () => {
    waiting = null;
    if (sharedBy.peek()) goLive();
    sharedBy.value = null;
  };
  const catchUp = async () => {
    fetching = true;
    while (waiting?.seq && sharedBy.peek()) {
      const [shown, stopped] = [waiting, interrupt()];
      waiting = null;
      branch.value = null;
      // A viewer whose history has not started has nothing to be shown.
      const moment = await fetchMoment(shown.seq ?? 0).catch(() => null);
      if (!moment || stopped()) continue;
      // An entry that this viewer could not see leaves the last caption up.
      if (!moment.label && shown.playing && past.peek()) continue;
      if (shown.playing) void playEntry(moment, () => shown.speed, stopped);
      else display(moment);
    }
    fetching = false;
  };
  return [
    onSignal((heard, seat) => {
      if (heard.type !== "show" || sharing.peek()) return;
      if (heard.seq === null || performance.now() - heardMs > NEW_REPLAY_MS) left = false;
      heardMs = performance.now();
      if (heard.seq === null) end();
      if (heard.seq === null || left) return;
      sharedBy.value = seat;
      waiting = heard;
      if (!fetching) void catchUp();
    }),
    // A screen with no controls must not be stranded in the past.
    turn.subscribe(end),
    effect(() => {
      if (sharedBy.value && !status.value.online.includes(sharedBy.value)) untracked(end);
    }),
  ];
}
