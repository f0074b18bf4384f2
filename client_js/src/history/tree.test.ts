import { expect, test } from "vitest";
import type { Branch } from "../protocol/types.gen";
import { layOut } from "./tree";

test("later forks lie nearer to their branch, and the line being played is traced to the root", () => {
  const run = (first: number, last: number, parent: number, parent_branch: number | null): Branch => {
    return {
      first,
      last,
      parent,
      parent_branch,
      name: "",
      first_fight: 1,
      last_fight: 1,
      first_round: 0,
      last_round: 0,
      current: first === 30,
    };
  };
  const rows = layOut([run(1, 9, 0, null), run(11, 14, 3, 1), run(20, 21, 7, 1), run(30, 33, 12, 11)], 31);
  expect(rows.map(({ name, parentRow, from, playedTo }) => [name, parentRow, from, playedTo])).toEqual([
    ["First line", null, 0, 3],
    ["Branch 2", 0, 7, null],
    ["Branch 1", 0, 3, 5],
    ["Branch 3", 2, 5, 7],
  ]);
});
