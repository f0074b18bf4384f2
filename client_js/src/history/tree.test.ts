import { expect, test } from "vitest";
import type { Branch } from "../protocol/types.gen";
import { layOut } from "./tree";

const run = (first: number, last: number, parent: number, parent_branch: number | null, current = false) =>
  ({ first, last, parent, parent_branch, name: "", current }) as Branch;

test("the played line comes first, and the others from the latest parting back", () => {
  const branches = [
    run(1, 9, 0, null),
    run(11, 14, 3, 1),
    run(20, 21, 7, 1),
    run(30, 33, 12, 11, true),
    run(40, 40, 21, 20),
  ];
  expect(layOut(branches, 31).map(({ tip, from, to }) => [tip, from, to])).toEqual([
    [31, 0, 7],
    [33, 7, 9],
    [14, 5, 7],
    [40, 3, 10],
    [9, 3, 9],
  ]);
});
