import { expect, test } from "vitest";
import { actInWords } from "./actInWords";

test("an act reads as a line of its figures", () => {
  const breath = { effect: "harm", amount: "3d6", area: "cone", size: 30, unit: "ft" };
  expect(actInWords({ ...breath, save: "dodge", difficulty: 0, on_save: "half" })).toBe(
    "3d6 harm, in a cone of 30 ft, a dodge save (0) halves it",
  );
  expect(actInWords({ effect: "condition", condition: "Held", rounds: 1, until: "a save", push: -2 })).toBe(
    "Held for 1 round or until a save, pulls 2 m",
  );
});
