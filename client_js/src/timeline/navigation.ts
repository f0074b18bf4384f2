/** Moves this viewer through the past. Nothing here changes the fight. */
import { batch, signal } from "@preact/signals";
import { ask, epoch, head, type Moment, past, playCards, Rejected, share, showError, view } from "../session";
import { cut, endOf } from "./line";
import { branch, lineEnd, timeline } from "./state";

/** What happened at the moment on screen, in a sentence. */
export const caption = signal("");
export const playing = signal(false);

/** Where the viewer has asked to go since the last answer. Quick presses add up into one request. */
let queued: { seq: number | null; steps: number; follow?: boolean; aim?: () => number } | null = null;
let busy = false;
/** Rises on each interruption, so that answers to earlier requests are ignored. */
let generation = 0;

export const shownSeq = () => past.peek()?.seq ?? head.peek();

export const fetchMoment = (seq: number, step: -1 | 0 | 1 = 0) =>
  ask({ type: "moment", seq, step, tip: branch.peek()?.tip });

/** The same moment on the line as it is now, although corrections may have told it anew since. */
export const fetchCounterpart = (seq: number) =>
  ask({ type: "moment", seq, follow: true, tip: branch.peek()?.tip });

export const sentence = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

/** Stops any replay or seek. The function that it returns says whether there has been a later interruption. */
export function interrupt(): () => boolean {
  const mine = ++generation;
  queued = null;
  playing.value = false;
  return () => mine !== generation;
}

export function goLive(): void {
  interrupt();
  batch(() => {
    past.value = null;
    branch.value = null;
  });
}

export function display({ seq, view: then, cards, label }: Moment): void {
  batch(() => {
    past.value = { seq, view: share(view.peek(), then) };
    const told = cards.filter((card) => card.kind !== "round" && !card.speaker).map((card) => card.text);
    caption.value = told.length > 0 ? told.join(" ") : sentence(label);
  });
}

/** The nearest entry on one side of `seq` in which the viewer saw something, or else the line's end. */
export async function nextVisible(seq: number, step: -1 | 1): Promise<Moment> {
  for (let from = seq; ; ) {
    const next = await fetchMoment(from, step);
    if (next.label || (next.seq - from) * step <= 0) return next;
    from = next.seq;
  }
}

/** An entry that the viewer did not see looks like the last that they did, so a step back starts there. */
async function previousVisible(seq: number): Promise<Moment> {
  const here = await fetchMoment(seq);
  return nextVisible((here.label ? here : await nextVisible(here.seq, -1)).seq, -1);
}

/**
 * A player is not told where their line has gaps, such as a correction leaves. So a gap that they come upon is
 * closed on the strip. Returns whether `found`, the answer for `seq`, showed one.
 */
async function closeGap(seq: number, found: Moment): Promise<boolean> {
  const end = endOf(timeline.peek().spans);
  if (found.seq >= seq || seq >= end) return false;
  const next = (await fetchMoment(seq, 1)).seq;
  const { spans, marks } = timeline.peek();
  timeline.value = { spans: cut(spans, found.seq, next > seq ? Math.min(next, end) : end), marks };
  return true;
}

async function load({ seq, steps, follow, aim }: NonNullable<typeof queued>): Promise<void> {
  const mine = generation;
  let moment = steps === 0 ? await (follow ? fetchCounterpart : fetchMoment)(seq ?? shownSeq()) : null;
  if (aim && moment && seq !== null && (await closeGap(seq, moment)) && aim() !== seq) {
    if (mine === generation) queued ??= { seq: aim(), steps: 0, aim };
    return;
  }
  // A player's history can end short of the head, so the end is also where a step forward gets no further.
  let isAtEnd = !follow && steps === 0 && (seq ?? 0) >= head.peek();
  for (let left = Math.abs(steps); left > 0 && mine === generation; left--) {
    const from: number = moment?.seq ?? seq ?? shownSeq();
    moment = await (steps > 0 ? nextVisible(from, 1) : previousVisible(from));
    isAtEnd = steps > 0 && moment.seq <= from;
  }
  if (!moment || mine !== generation) return;
  const wasPast = past.peek() !== null;
  batch(() => {
    display(moment);
    if ((isAtEnd || moment.seq >= head.peek()) && !branch.peek()) past.value = null;
  });
  if (steps > 0 && wasPast && !isAtEnd) playCards(moment.cards);
}

async function navigate(next: NonNullable<typeof queued>): Promise<void> {
  if (playing.peek()) interrupt();
  queued = next;
  if (busy) return;
  busy = true;
  while (queued) {
    const wanted = queued;
    queued = null;
    await load(wanted).catch(showUnlessStale);
  }
  busy = false;
}

/** A query is refused as stale after a new welcome, and `followHeadJumps` then asks again. */
export function showUnlessStale(error: unknown): void {
  if (!(error instanceof Rejected && error.code === "stale")) showError(error);
}

export const seek = (seq: number) => navigate({ seq, steps: 0 });

/** Goes to a place on the strip. `aim` says which entry lies there, and is asked again if the strip changes. */
export const scrubTo = (aim: () => number) => navigate({ seq: aim(), steps: 0, aim });

/** Goes back to a moment that was noted earlier, as in a link. */
export const revisit = (seq: number) => navigate({ seq, steps: 0, follow: true });

export const step = (by: -1 | 1) => navigate({ seq: queued?.seq ?? null, steps: (queued?.steps ?? 0) + by });

export function lookInto(target: NonNullable<typeof branch.value>): void {
  interrupt();
  branch.value = target;
  void seek(target.tip);
}

export const toEnd = () => (branch.peek() ? seek(lineEnd.peek()) : goLive());

/** After the head jumps, the moment on screen may no longer be on the line. */
export function followHeadJumps(): (() => void)[] {
  return [
    epoch.subscribe(() => {
      if (past.peek()) void revisit(shownSeq());
      else goLive();
    }),
    goLive,
  ];
}
