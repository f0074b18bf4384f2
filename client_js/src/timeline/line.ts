/** Lays a line of the fight along the strip. Each round gets the same width, however many entries it has. */
import type { Timeline } from "../protocol/types.gen";

type Spans = Timeline["spans"];

export interface Counted {
  fight: number;
  /** It is 0 outside a fight. */
  round: number;
}

export interface RoundRange extends Counted {
  /** Such as "Round 3". */
  name: string;
  /** The entry that opened it. */
  seq: number;
  /** How many entries come before its opening one, and before the next range's. */
  from: number;
  to: number;
}

/** The place of the last item that starts at or before `seq`, or -1. A long fight has thousands. */
function placeOf<T>(items: T[], start: (item: T) => number, seq: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (start(items[middle] as T) <= seq) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const counted = new WeakMap<Spans, number[]>();

/** How many entries come before each span. */
function countsBefore(spans: Spans): number[] {
  let counts = counted.get(spans);
  if (!counts) {
    counts = [0];
    for (const [first = 0, last = 0] of spans) counts.push((counts.at(-1) ?? 0) + last + 1 - first);
    counted.set(spans, counts);
  }
  return counts;
}

/** How many of the line's entries come before `seq`. */
export function indexOf(spans: Spans, seq: number): number {
  const place = placeOf(spans, (span) => span[0] ?? 0, seq);
  const [first = 0, last = -1] = spans[place] ?? [];
  return (countsBefore(spans)[place] ?? 0) + Math.min(seq, last + 1) - first;
}

export function seqAt(spans: Spans, index: number): number {
  let left = index;
  for (const [first = 0, last = 0] of spans) {
    if (left <= last - first) return first + left;
    left -= last - first + 1;
  }
  return endOf(spans);
}

export const endOf = (spans: Spans) => spans.at(-1)?.[1] ?? 0;

/** The line after one more entry has been played on it. */
export function extended(spans: Spans, seq: number): Spans {
  const [first, last] = spans.at(-1) ?? [];
  if (first === undefined || last === undefined || seq <= last) return spans;
  return seq === last + 1 ? spans.with(-1, [first, seq]) : [...spans, [seq, seq]];
}

/** The line without the entries that lie between two of its own. */
export function cut(spans: Spans, after: number, before: number): Spans {
  return spans.flatMap(([first = 0, last = 0]) => [
    ...(first <= after ? [[first, Math.min(last, after)]] : []),
    ...(last >= before ? [[Math.max(first, before), last]] : []),
  ]);
}

/** `last` names a line that has no round's mark, as one copied from the middle of a round. */
export function roundRangesOf({ spans, marks }: Timeline, last: Counted): RoundRange[] {
  const start = spans[0]?.[0];
  if (start === undefined) return [];
  const openings = marks.flatMap(({ kind, fight, round, seq, text }) => {
    if (kind === "round" || kind === "explore") return { fight, round, seq, name: text };
    return kind === "end" && seq < endOf(spans) ? { fight, round: 0, seq, name: "After the fight" } : [];
  });
  const first = openings[0];
  if (first?.seq !== start) {
    const before = first ? { fight: first.fight, round: Math.max(0, first.round - 1) } : last;
    const opening = marks.find((mark) => mark.kind === "end" && mark.seq === first?.seq) ?? before;
    const { fight, round } = opening;
    openings.unshift({ fight, round, seq: start, name: round ? roundName(opening) : "Set-up" });
  }
  return openings.map((opening, index) => ({
    ...opening,
    from: indexOf(spans, opening.seq),
    to: indexOf(spans, openings[index + 1]?.seq ?? endOf(spans)),
  }));
}

/** Where an entry lies on the strip, from 0 to 1. */
export function fractionAt(spans: Spans, ranges: RoundRange[], seq: number): number {
  const place = placeOf(ranges, (each) => each.seq, seq);
  const range = ranges[place];
  if (!range) return 0;
  const length = range.to - range.from;
  const within = length > 0 ? Math.min(1, (indexOf(spans, seq) - range.from) / length) : 0;
  return (place + within) / ranges.length;
}

/** The entry nearest to a place on the strip. */
export function seqAtFraction(spans: Spans, ranges: RoundRange[], fraction: number): number {
  const scaled = Math.max(0, Math.min(1, fraction)) * ranges.length;
  const place = Math.min(Math.floor(scaled), ranges.length - 1);
  const { from = 0, to = 0 } = ranges[place] ?? {};
  return seqAt(spans, Math.round(from + (scaled - place) * (to - from)));
}

export function roundName({ fight, round }: Counted): string {
  if (round === 0) return fight > 1 ? `After fight ${fight - 1}` : "Before the fight";
  return fight > 1 ? `Fight ${fight}, round ${round}` : `Round ${round}`;
}
