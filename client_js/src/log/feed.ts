/** The log's cards in pages that never change once full, so that a new card draws only the last. */
import { effect, signal, untracked } from "@preact/signals";
import { ask, type Card, epoch, onLiveCards, status } from "../session";
import { branch } from "../timeline/state";
import { isFoldable } from "./runs";

const PAGE_CARDS = 50;

export interface Page {
  key: number;
  cards: Card[];
}

export const pages = signal<Page[]>([]);
/** Where to ask for earlier cards; null once the log is read to its start. */
export const before = signal<number | null>(null);

let keys = 0;
let reading = new AbortController();
let busy = false;
/** Cards that came while the newest page was on its way. */
let buffered: Card[] | null = null;

/** A run of cards that fold away is never split between two pages. */
function appended(old: Page[], cards: Card[]): Page[] {
  const last = old.at(-1);
  let page = last && cards.length > 0 ? { ...last, cards: [...last.cards] } : undefined;
  const next = page ? old.with(-1, page) : [...old];
  for (const card of cards) {
    if (!page || (page.cards.length >= PAGE_CARDS && !(isFoldable(card) && isFoldable(page.cards.at(-1))))) {
      page = { key: keys++, cards: [] };
      next.push(page);
    }
    page.cards.push(card);
  }
  return next;
}

async function reload(): Promise<void> {
  reading.abort();
  reading = new AbortController();
  const abort = reading.signal;
  const early: Card[] = [];
  buffered = early;
  const page = await ask({ type: "log", tip: branch.peek()?.tip }, { abort }).catch(() => null);
  if (abort.aborted) return;
  buffered = null;
  const newest = page?.cards.at(-1)?.seq ?? -1;
  const later = early.filter((card) => card.seq > newest);
  // A refusal, as while storage is away, leaves the old cards up until the log is read again.
  pages.value = page ? appended([], [...page.cards, ...later]) : appended(pages.value, later);
  if (page) before.value = page.before;
}

export async function readEarlier(): Promise<void> {
  if (busy || buffered || before.value === null) return;
  const abort = reading.signal;
  busy = true;
  const page = await ask({ type: "log", before: before.value, tip: branch.peek()?.tip }, { abort }).catch(
    () => null,
  );
  busy = false;
  if (!page || abort.aborted) return;
  const [first, ...rest] = pages.value;
  const joins = first && isFoldable(first.cards[0]) && isFoldable(page.cards.at(-1));
  pages.value = joins
    ? [...appended([], [...page.cards, ...first.cards]), ...rest]
    : [...appended([], page.cards), ...pages.value];
  before.value = page.before;
}

/** Keeps the pages current until the function that it returns is called. */
export function follow(): () => void {
  let storing = true;
  const stops = [
    effect(() => {
      void [epoch.value, branch.value];
      untracked(reload);
    }),
    status.subscribe((now) => {
      if (now.storing && !storing) void reload();
      storing = now.storing;
    }),
    onLiveCards((cards) => {
      if (buffered) buffered.push(...cards);
      else pages.value = appended(pages.value, cards);
    }),
  ];
  return () => {
    for (const stop of stops) stop();
    reading.abort();
    pages.value = [];
    before.value = null;
  };
}
