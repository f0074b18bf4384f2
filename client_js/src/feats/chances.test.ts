import { expect, test } from "vitest";
import { bars, percent } from "./chances";

test("only the impossible reads 0%, and only the certain 100%", () => {
  expect([0, 0.001, 0.625, 0.999, 1].map(percent)).toEqual(["0%", "<1%", "63%", ">99%", "100%"]);
});

test("the plot leaves out no damage, and keeps a gap where an amount cannot come up", () => {
  const plot = bars([
    [0, 0.5],
    [1, 0.25],
    [3, 0.25],
  ]);
  expect(plot.map(({ label, chance }) => [label, chance])).toEqual([
    ["1", 0.25],
    ["2", 0],
    ["3", 0.25],
  ]);
  expect(bars([[0, 1]])).toEqual([]);
});

test("a wide spread is gathered into a few bars that lose nothing", () => {
  const plot = bars(Array.from({ length: 200 }, (_, index) => [index + 1, 1 / 200]));
  expect(plot.length).toBeLessThanOrEqual(16);
  expect(plot.reduce((sum, bar) => sum + bar.chance, 0)).toBeCloseTo(1);
});
