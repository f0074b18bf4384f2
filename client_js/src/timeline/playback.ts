/** Plays the past back, blow by blow. */
import { signal } from "@preact/signals";
import { type Card, isBetweenFights, type Moment, past, playCards } from "../session";
import type { RoundRange } from "./line";
import {
  caption,
  display,
  fetchMoment,
  goLive,
  interrupt,
  nextVisible,
  playing,
  shownSeq,
  showUnlessStale,
} from "./navigation";
import { branch, lineEnd, roundRanges, rounds, timeline } from "./state";

export const SPEEDS = [0.5, 1, 2, 4, 8];
const BLOW_MS = 1500;
const BEAT_MS = 650;

export const speed = signal(1);
/** The entry that a replay has begun to play out. It is on screen only once its last blow lands. */
export const playingSeq = signal<number | null>(null);

const sleep = (ms: number) => new Promise((done) => setTimeout(done, ms));

/** Each blow is a scene, with the cards that follow from it. */
function scenesOf(cards: Card[]): Card[][] {
  const scenes: Card[][] = [];
  for (const card of cards) {
    const last = scenes.at(-1);
    if (last && card.kind !== "feat") last.push(card);
    else scenes.push([card]);
  }
  return scenes;
}

/** How long an entry with these cards takes to play at the usual speed. */
export const lengthMs = (cards: Card[]) => scenesOf(cards).length * BLOW_MS || BEAT_MS;

/** One entry can hold a whole round. Its blows land in turn, and only then is its outcome shown. */
export async function playEntry(moment: Moment, pace: () => number, stopped: () => boolean): Promise<void> {
  const scenes = scenesOf(moment.cards);
  const lastScene = scenes.pop() ?? [];
  for (const cards of past.peek() ? scenes : []) {
    caption.value = cards.map((card) => card.text).join(" ");
    playCards(cards);
    await sleep(BLOW_MS / pace());
    if (stopped()) return;
  }
  display({ ...moment, cards: lastScene });
  playCards(lastScene);
  await sleep(lengthMs(lastScene) / pace());
}

async function play(from: number, until = Infinity): Promise<void> {
  const stopped = interrupt();
  playing.value = true;
  try {
    let here = await fetchMoment(from);
    if (stopped()) return;
    if (here.seq !== past.peek()?.seq) {
      display(here);
      await sleep(BEAT_MS / speed.peek());
    }
    let isAtEnd = false;
    while (!stopped() && here.seq < until) {
      const next = await nextVisible(here.seq, 1);
      isAtEnd = next.seq <= here.seq;
      if (stopped() || isAtEnd) break;
      here = next;
      playingSeq.value = next.seq;
      await playEntry(next, () => speed.peek(), stopped);
    }
    if (!stopped() && (isAtEnd || here.seq >= lineEnd.peek()) && !branch.peek()) goLive();
  } catch (error) {
    showUnlessStale(error);
  }
  if (!stopped()) playing.value = false;
}

export const playFight = () => play(rounds.peek()[0]?.seq ?? roundRanges.peek()[0]?.seq ?? 1);

/** The round on screen or, if nothing has happened in it yet, the one before. */
export function currentRound(): RoundRange | undefined {
  const [seq, end] = [shownSeq(), lineEnd.peek()];
  // The blow that ended the fight may also have opened a round, which was never played.
  const lastFall = timeline.peek().marks.findLast((mark) => mark.kind === "fall" && mark.seq <= seq);
  const unplayed = isBetweenFights.peek() ? lastFall?.seq : undefined;
  const begun = rounds.peek().filter((each) => each.seq <= seq && each.seq < end);
  return begun.findLast((each) => each.seq !== unplayed) ?? rounds.peek()[0];
}

export async function playRound(): Promise<void> {
  const from = currentRound()?.seq;
  if (from) await play(from, roundRanges.peek().find((each) => each.seq > from)?.seq);
}

export function togglePlay(): void {
  if (playing.peek()) interrupt();
  else void (shownSeq() < lineEnd.peek() ? play(shownSeq()) : playFight());
}
