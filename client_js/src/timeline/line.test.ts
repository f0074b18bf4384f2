import { expect, test } from "vitest";
import type { Timeline } from "../protocol/types.gen";
import { extended, fractionAt, indexOf, roundRangesOf, seqAt, seqAtFraction } from "./line";

const opening = (round: number, seq: number) => ({ fight: 1, kind: "round" as const, round, seq, text: "" });
// Entries 104 to 199 were undone.
const line: Timeline = {
  spans: [
    [1, 103],
    [200, 204],
  ],
  marks: [opening(1, 101), opening(2, 201)],
};

test("entries are counted across the gaps that other branches leave", () => {
  expect([1, 103, 200, 204].map((seq) => indexOf(line.spans, seq))).toEqual([0, 102, 103, 107]);
  expect([0, 104, 199, 205, 900].map((seq) => indexOf(line.spans, seq))).toEqual([0, 103, 103, 108, 108]);
  expect(indexOf([], 5)).toBe(0);
  expect([0, 102, 103, 107, 500].map((index) => seqAt(line.spans, index))).toEqual([1, 103, 200, 204, 204]);
});

test("a long set-up takes no more of the strip than a short round", () => {
  const stretches = roundRangesOf(line, { fight: 1, round: 2 });
  expect(stretches.map((each) => each.round)).toEqual([0, 1, 2]);
  expect([1, 101, 201, 204].map((seq) => fractionAt(line.spans, stretches, seq))).toEqual([
    0,
    1 / 3,
    2 / 3,
    1,
  ]);
});

test("every entry of the line is found again at its own place, and no other is", () => {
  const stretches = roundRangesOf(line, { fight: 1, round: 2 });
  const all = Array.from({ length: 108 }, (_, index) => seqAt(line.spans, index));
  const at = (share: number) => seqAtFraction(line.spans, stretches, share);
  expect(all.map((seq) => at(fractionAt(line.spans, stretches, seq)))).toEqual(all);
  expect(new Set(Array.from({ length: 1201 }, (_, step) => at(step / 1000 - 0.1)))).toEqual(new Set(all));
});

test("a copy from the middle of a fight starts with that round", () => {
  expect(
    roundRangesOf({ spans: [[1, 5]], marks: [] }, { fight: 1, round: 3 }).map((each) => each.round),
  ).toEqual([3]);
  expect(
    roundRangesOf({ spans: [[1, 5]], marks: [opening(4, 5)] }, { fight: 1, round: 4 }).map(
      (each) => each.round,
    ),
  ).toEqual([3, 4]);
});

test("a new entry lengthens the line, but does not start a history that is still secret", () => {
  expect(extended([[1, 4]], 5)).toEqual([[1, 5]]);
  expect(extended([[1, 4]], 9)).toEqual([
    [1, 4],
    [9, 9],
  ]);
  expect(extended([], 9)).toEqual([]);
});

test("each fight's rounds are its own, with a range for the time between two fights", () => {
  const end = { kind: "end" as const, fight: 1, round: 1, seq: 3, text: "" };
  const marks = [opening(1, 1), end, { ...opening(1, 6), fight: 2 }];
  const ranges = roundRangesOf({ spans: [[1, 9]], marks }, { fight: 2, round: 1 });
  expect(ranges.map(({ fight, round, seq }) => [fight, round, seq])).toEqual([
    [1, 1, 1],
    [1, 0, 3],
    [2, 1, 6],
  ]);
});
