/** The GM shows a replay to everyone. Each viewer fetches the moments for themselves, and so sees only their own. */
import { computed, effect, signal, untracked } from "@preact/signals";
import {
  delaySeconds,
  onSignal,
  past,
  type Signal,
  sendSignal,
  stableComputed,
  status,
  turn,
} from "../session";
import { display, fetchCounterpart, fetchMoment, goLive, interrupt, playing } from "./navigation";
import { playEntry, playingSeq, speed } from "./playback";
import { branch } from "./state";

type Show = Extract<Signal, { type: "show" }>;

/** After this long a silence, a signal begins a new replay, which also those who left the last one follow. */
const NEW_REPLAY_MS = 60_000;

/** Whether the moments that this GM looks at are shown to everyone. */
export const sharing = signal(false);
/** The seat of the GM whose replay this viewer is following. */
export const sharedBy = signal<string | null>(null);

const pastSeq = computed(() => past.value?.seq ?? null);
const shown = stableComputed(() => {
  const inPlay = playing.value ? playingSeq.value : null;
  return { seq: sharing.value ? (inPlay ?? pastSeq.value) : null, playing: inPlay !== null };
});

export function shareReplay(): (() => void)[] {
  let told = false;
  return [
    effect(() => {
      if (pastSeq.value === null || branch.value) sharing.value = false;
      if (!playing.value) playingSeq.value = null;
    }),
    shown.subscribe((now) => {
      if (now.seq !== null || told) sendSignal({ type: "show", ...now, speed: speed.peek() });
      told = now.seq !== null;
    }),
  ];
}

/** The signals that this viewer has yet to act on. The first is the one in hand. */
let queue: Show[] = [];
let hasLeft = false;

/** The viewer takes the controls, and ignores the rest of this shared replay. */
export function leaveSharedReplay(): void {
  if (!sharedBy.peek()) return;
  hasLeft = true;
  queue = [];
  sharedBy.value = null;
  interrupt();
}

function end(): void {
  queue = [];
  if (sharedBy.peek()) goLive();
  sharedBy.value = null;
}

async function show({ seq, playing, speed }: Show, stopped: () => boolean): Promise<void> {
  if (seq === null) return end();
  const moment = await fetchCounterpart(seq);
  // An entry that this viewer could not see leaves the last caption up.
  if (stopped() || moment.seq === past.peek()?.seq || (playing && past.peek() && !moment.label)) return;
  if (!playing) return display(moment);
  const before = past.peek() ? null : await fetchMoment(moment.seq, -1);
  if (stopped()) return;
  if (before) display(before);
  // A viewer who has fallen behind the GM hurries to catch up.
  await playEntry(moment, () => speed * Math.max(1, queue.length - 1), stopped);
}

async function workOff(shows: Show[]): Promise<void> {
  const stopped = interrupt();
  branch.value = null;
  for (let next = shows[0]; next && !stopped(); next = shows[0]) {
    // A viewer whose history has not started has nothing to be shown.
    await show(next, stopped).catch(() => {});
    shows.shift();
  }
  shows.length = 0;
}

/** Entries that are played follow one another in full, however late the viewer is. A seek cuts them short. */
function enqueue(heard: Show): void {
  const last = queue.at(-1);
  if (last?.playing && !heard.playing && heard.seq === last.seq) return;
  if (last && (heard.playing || heard.seq === null)) queue.push(heard);
  else if (queue[0] && !queue[0].playing) queue.splice(1, queue.length, heard);
  else {
    queue = [heard];
    void workOff(queue);
  }
}

export function followSharedReplays(): (() => void)[] {
  let heardMs = 0;
  let givingUp: number | undefined;
  return [
    onSignal((heard, seat) => {
      if (heard.type !== "show" || sharing.peek()) return;
      const isOver = heard.seq === null;
      if (isOver || performance.now() - heardMs > NEW_REPLAY_MS) hasLeft = false;
      heardMs = performance.now();
      if (isOver ? !sharedBy.peek() : hasLeft) return;
      sharedBy.value = seat;
      enqueue(heard);
      clearTimeout(givingUp);
      // A delayed spectator is not told who is online, and takes a long silence for the GM's leaving.
      if (delaySeconds.peek() > 0) givingUp = window.setTimeout(end, NEW_REPLAY_MS);
    }),
    // A screen with no controls must not be stranded in the past.
    turn.subscribe(end),
    effect(() => {
      const shower = delaySeconds.value === 0 && sharedBy.value;
      if (shower && !status.value.online.includes(shower)) untracked(end);
    }),
    () => clearTimeout(givingUp),
  ];
}
