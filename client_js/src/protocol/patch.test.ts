import { expect, test } from "vitest";
import { applyPatch, reuseUnchanged } from "./patch";

const DELETE = new Uint8Array();
const before = () => ({
  round: 1,
  combatants: { a: { at: [1, 2], feat: { type: "wait" } }, b: { at: null } },
});

test("a patch merges maps, replaces lists and deletes keys", () => {
  expect(applyPatch(before(), { combatants: { a: { at: [3], feat: DELETE }, c: { at: null } } })).toEqual({
    round: 1,
    combatants: { a: { at: [3] }, b: { at: null }, c: { at: null } },
  });
});

test("a patch leaves the old view as it was, and shares all that it does not touch", () => {
  const old = before();
  const next = applyPatch(old, { combatants: { a: { at: [3, 4] } } });
  expect(old).toEqual(before());
  expect(next.combatants.b).toBe(old.combatants.b);
  expect(next.combatants.a.feat).toBe(old.combatants.a.feat);
  expect(applyPatch(old, {})).toBe(old);
});

test("a map replaces null, a list or a word", () => {
  const patched = applyPatch({ a: null, b: [1], c: "axe" }, { a: {}, b: { x: 1 }, c: { name: "maul" } });
  expect(patched).toEqual({ a: {}, b: { x: 1 }, c: { name: "maul" } });
});

test("a fresh view keeps the objects that it has in common with the old one", () => {
  const old = before();
  const next = reuseUnchanged(old, { ...before(), round: 2 });
  expect(next.round).toBe(2);
  expect(next.combatants).toBe(old.combatants);
  expect(reuseUnchanged({ a: 1, b: 2 }, { a: 1 })).toEqual({ a: 1 });
  expect(reuseUnchanged([1, 2], [1])).toEqual([1]);
});
