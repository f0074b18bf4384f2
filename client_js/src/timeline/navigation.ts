/** Moves this viewer through the past. Nothing here changes the fight. */
import { batch, signal } from "@preact/signals";
import { ask, epoch, head, type Moment, past, playCards, Rejected, share, showError, view } from "../session";
import { branch, lineEnd } from "./state";

/** What happened at the moment on screen, in a sentence. */
export const caption = signal("");
export const playing = signal(false);

/** Where the viewer has asked to go since the last answer. Only the sum of their wishes is fetched. */
let wish: { seq: number | null; steps: number } | null = null;
let busy = false;
/** Rises whenever what is under way is no longer wanted. */
let journey = 0;

export const shownSeq = () => past.peek()?.seq ?? head.peek();

export const fetchMoment = (seq: number, step: -1 | 0 | 1 = 0) =>
  ask({ type: "moment", seq, step, tip: branch.peek()?.tip });

export const sentence = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

/** Stops whatever is under way. The function that it returns says whether that has happened again. */
export function setOut(): () => boolean {
  const mine = ++journey;
  wish = null;
  playing.value = false;
  return () => mine !== journey;
}

export function goLive(): void {
  setOut();
  batch(() => {
    past.value = null;
    branch.value = null;
  });
}

export function display({ seq, view: then, cards, label }: Moment): void {
  batch(() => {
    past.value = { seq, view: share(view.peek(), then) };
    const told = cards.filter((card) => card.kind !== "round").map((card) => card.text);
    caption.value = told.length > 0 ? told.join(" ") : sentence(label);
  });
}

/** The nearest entry on one side of `seq` in which the viewer saw something, or else the line's end. */
export async function beside(seq: number, step: -1 | 1): Promise<Moment> {
  for (let from = seq; ; ) {
    const next = await fetchMoment(from, step);
    if (next.label || (next.seq - from) * step <= 0) return next;
    from = next.seq;
  }
}

/** An entry that the viewer did not see looks like the last that they did, so a step back starts there. */
async function before(seq: number): Promise<Moment> {
  const here = await fetchMoment(seq);
  return beside((here.label ? here : await beside(here.seq, -1)).seq, -1);
}

async function grant({ seq, steps }: NonNullable<typeof wish>): Promise<void> {
  const mine = journey;
  let moment = steps === 0 ? await fetchMoment(seq ?? shownSeq()) : null;
  for (let left = Math.abs(steps); left > 0 && mine === journey; left--) {
    const from: number = moment?.seq ?? seq ?? shownSeq();
    moment = await (steps > 0 ? beside(from, 1) : before(from));
  }
  if (!moment || mine !== journey) return;
  const wasPast = past.peek() !== null;
  if (moment.seq >= head.peek() && !branch.peek()) past.value = null;
  else display(moment);
  if (steps > 0 && wasPast) playCards(moment.cards);
}

async function pursue(next: NonNullable<typeof wish>): Promise<void> {
  if (playing.peek()) setOut();
  wish = next;
  if (busy) return;
  busy = true;
  while (wish) {
    const wanted = wish;
    wish = null;
    await grant(wanted).catch(lose);
  }
  busy = false;
}

/** A query is stale when the view has started afresh, and `keepFooting` then asks again. */
export function lose(error: unknown): void {
  if (!(error instanceof Rejected && error.code === "stale")) showError(error);
}

export const seek = (seq: number) => pursue({ seq, steps: 0 });

export const step = (by: -1 | 1) => pursue({ seq: wish?.seq ?? null, steps: (wish?.steps ?? 0) + by });

export function lookInto(target: NonNullable<typeof branch.value>): void {
  setOut();
  branch.value = target;
  void seek(target.tip);
}

export const toEnd = () => (branch.peek() ? seek(lineEnd.peek()) : goLive());

/** After the head jumps, the moment on screen may no longer be on the line. */
export function keepFooting(): (() => void)[] {
  return [
    epoch.subscribe(() => {
      if (past.peek()) void seek(shownSeq());
      else goLive();
    }),
    goLive,
  ];
}
