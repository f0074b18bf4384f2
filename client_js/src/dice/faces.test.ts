import { expect, test } from "vitest";
import { readFaces } from "./faces";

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
