/** Turns log cards into blows that play out on the tokens, one after another. */
import { signal } from "@preact/signals";
import { type BlowView, type Card, past } from "../../session";

export const SWING_MS = 200;
export const BLOW_MS = 1700;
const GAP_MS = 420;
/** However many blows a click resolves, the last one starts within this time. */
const VOLLEY_MS = 3500;

export interface Blow {
  readonly actor: string | undefined;
  readonly target: string;
  readonly tone: "harm" | "heal" | "miss" | "plain";
  readonly text: string;
  readonly began: number;
}

export const blows = signal<readonly Blow[]>([]);

function wordsFor({ kind, amount }: BlowView, result: Card["result"]): string {
  if (kind === "heal") return amount === null ? "Healed" : `+${amount}`;
  // A wound can have an amount of 0 and still be one.
  if (!amount) return result === "hit" ? "Hit" : "Hurt";
  return `−${amount}`;
}

const RESULTS: Partial<Record<NonNullable<Card["result"]>, Pick<Blow, "tone" | "text">>> = {
  hit: { tone: "plain", text: "Hit" },
  miss: { tone: "miss", text: "Miss" },
  success: { tone: "plain", text: "Success" },
  failure: { tone: "miss", text: "Failed" },
};

function blowsOf({ actor, target = actor, result, blows = [] }: Card): Omit<Blow, "began">[] {
  const dealt = blows.map((blow) => ({
    actor,
    target: blow.target,
    tone: blow.kind,
    text: wordsFor(blow, result),
  }));
  const verdict = result && RESULTS[result];
  const isTold = dealt.some((blow) => blow.target === target);
  return target && verdict && !isTold ? [{ actor, target, ...verdict }, ...dealt] : dealt;
}

export function play(cards: Card[]): void {
  const now = performance.now();
  const volley = cards.map(blowsOf).filter((each) => each.length > 0);
  if (volley.length === 0) return;
  const gap = Math.min(GAP_MS, VOLLEY_MS / volley.length);
  blows.value = [
    ...blows.value.filter((blow) => now < blow.began + BLOW_MS),
    ...volley.flatMap((each, index) => each.map((blow) => ({ ...blow, began: now + index * gap }))),
  ];
}

/** Going back in time ends the blows under way, which have not been struck yet at that moment. */
export function stopOnGoingBack(): () => void {
  let shown = Number.POSITIVE_INFINITY;
  return past.subscribe((moment) => {
    const seq = moment?.seq ?? Number.POSITIVE_INFINITY;
    if (seq < shown) blows.value = [];
    shown = seq;
  });
}
