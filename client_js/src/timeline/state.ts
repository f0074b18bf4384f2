/** The line that the strip shows: the one being played, or a branch that the GM is looking into. */
import { computed, effect, signal, untracked } from "@preact/signals";
import { ask, epoch, head, live, onLiveCards, type Timeline } from "../session";
import { endOf, extended, roundRangesOf } from "./line";

const EMPTY: Timeline = { spans: [], marks: [] };

export const branch = signal<{ tip: number; name: string; lastRound: number } | null>(null);
export const timeline = signal(EMPTY);

const liveRound = computed(() => live.value.round);
const livePhase = computed(() => live.value.phase);
const isOver = computed(() => livePhase.value === "over");

export const roundRanges = computed(() =>
  roundRangesOf(timeline.value, branch.value?.lastRound ?? liveRound.value),
);
export const rounds = computed(() => roundRanges.value.filter((each) => each.round > 0));
export const lineEnd = computed(() => branch.value?.tip ?? head.value);

/** Keeps `timeline` current. An ordinary move costs no query, which matters with a crowd watching. */
export function followTimeline(): (() => void)[] {
  let latest = 0;
  const read = async () => {
    const mine = ++latest;
    const answer = await ask({ type: "timeline", tip: branch.peek()?.tip }).catch(() => null);
    if (!answer || mine !== latest) return;
    timeline.value = answer;
    grow();
  };
  const grow = () => {
    const { spans, marks } = timeline.peek();
    if (!branch.peek() && head.peek() > endOf(spans))
      timeline.value = { spans: extended(spans, head.peek()), marks };
  };
  return [
    effect(() => {
      void [epoch.value, branch.value, liveRound.value, isOver.value];
      untracked(read);
    }),
    head.subscribe(grow),
    onLiveCards((cards) => cards.some((card) => card.kind === "fall") && read()),
    () => {
      latest++;
      timeline.value = EMPTY;
    },
  ];
}
