/** The line that the strip shows: the one being played, or a branch that the GM is looking into. */
import { computed, effect, signal, untracked } from "@preact/signals";
import {
  ask,
  epoch,
  head,
  isBetweenFights,
  live,
  onLiveCards,
  stableComputed,
  type Timeline,
  view,
} from "../session";
import { type Counted, endOf, extended, roundName, roundRangesOf } from "./line";

const EMPTY: Timeline = { spans: [], marks: [] };

export const branch = signal<{ tip: number; name: string; last: Counted } | null>(null);
export const timeline = signal(EMPTY);

const liveRound = stableComputed(() => ({ fight: live.value.fight, round: live.value.round }));

export const roundRanges = computed(() =>
  roundRangesOf(timeline.value, branch.value?.last ?? liveRound.value),
);
export const rounds = computed(() => roundRanges.value.filter((each) => each.round > 0));
export const lineEnd = computed(() => branch.value?.tip ?? head.value);
/** The round on screen, or the stretch between two fights. */
export const shownRoundName = computed(() =>
  isBetweenFights.value || view.value.round === 0 ? view.value.next.stage : roundName(view.value),
);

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
      void [epoch.value, branch.value];
      untracked(read);
    }),
    head.subscribe(grow),
    onLiveCards((cards) => cards.some((card) => card.kind === "fall" || card.kind === "round") && read()),
    () => {
      latest++;
      timeline.value = EMPTY;
    },
  ];
}
