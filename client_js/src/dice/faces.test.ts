import { expect, test } from "vitest";
import { readFaces, readRoll } from "./faces";

test("faces are read however they are set apart", () => {
  expect(["7 4", " 7,4 ", "7; 4"].map(readFaces)).toEqual([
    [7, 4],
    [7, 4],
    [7, 4],
  ]);
  expect(readFaces("+ − 0 -1")).toEqual([1, -1, 0, -1]);
  expect(readFaces("00 07")).toEqual([0, 7]);
  expect(readFaces("")).toEqual([]);
});

test("anything else is refused, not guessed at", () => {
  expect(["7.5", "d8", "7+4"].map(readFaces)).toEqual([null, null, null]);
});

test("percentile dice are read as one number", () => {
  const read = (text: string) => readRoll(text, "d100")?.[0];
  expect(["47", "40 7", "7, 40", "4 7", "40 0", "00 7", "00 0"].map(read)).toEqual([
    47, 47, 47, 47, 40, 7, 100,
  ]);
  expect(["47 12", "4 10", "40 7 1"].map(read)).toEqual([undefined, undefined, undefined]);
  expect(readRoll("40 7", "2d100")).toEqual([40, 7]);
});
