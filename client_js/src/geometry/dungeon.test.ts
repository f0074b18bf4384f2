import { describe, expect, test } from "vitest";
import type { Grid } from "./grid";
import { checksumInside, extentInside, type Ground, includes, merged } from "./ground";
import { outlinesOf } from "./outlines";
import { distance, type Point } from "./plane";
import { pathUpTo } from "./ruler";
import { doorwayAt, snapped } from "./snapping";
import { crosses, type Segment, segmentsNear } from "./walls";

const at = (x: number, y: number): Point => ({ x, y });
const squares: Grid = { grid: "square", columns: 24, rows: 16 };

/** The subcells of the first four blocks whose middles pass a test. */
function groundWhere(isTaken: (point: Point) => boolean): Ground {
  const blocks = [at(0, 0), at(1, 0), at(0, 1), at(1, 1)].map(({ x, y }) => {
    const runs = [0];
    for (let place = 0; place < 4096; place++) {
      const middle = at(x * 8 + ((place % 64) + 0.5) / 8, y * 8 + (Math.floor(place / 64) + 0.5) / 8);
      if (isTaken(middle) !== (runs.length % 2 === 0)) runs.push(0);
      runs.push((runs.pop() ?? 0) + 1);
    }
    return [`${x},${y}`, String.fromCharCode(...runs)] as const;
  });
  return Object.fromEntries(blocks.filter(([, runs]) => runs.length > 1));
}

const room = (left: number, top: number, right: number, bottom: number) =>
  groundWhere(({ x, y }) => x > left && x < right && y > top && y < bottom);

describe("ground", () => {
  test("what two sides know is merged", () => {
    const both = merged([room(1, 1, 5, 5), room(3, 3, 12, 6)]);
    const places = [at(1.1, 1.1), at(4, 4), at(11.9, 5.9), at(2, 5.5), at(12.1, 5)];
    expect(places.map((each) => includes(both, each))).toEqual([true, true, true, false, false]);
    expect(extentInside(both, { x: 0, y: 2, width: 99, height: 99 })).toEqual({
      x: 1,
      y: 2,
      width: 11,
      height: 4,
    });
  });

  test("a checksum changes only with the ground inside its box", () => {
    const sum = (ground: Ground) => checksumInside(ground, { x: 0, y: 0, width: 4, height: 4 });
    expect(sum(room(1, 1, 7, 3))).toBe(sum(room(1, 1, 5, 3)));
    expect(sum(room(1, 1, 7, 3.125))).not.toBe(sum(room(1, 1, 7, 3)));
    expect(sum(room(5, 1, 7, 3))).toBe(0);
  });
});

describe("outlines", () => {
  test("a room across four blocks has four sharp corners", () => {
    expect(outlinesOf(room(2, 3, 12, 10))).toEqual([[at(12, 3), at(12, 10), at(2, 10), at(2, 3), at(12, 3)]]);
  });

  test("fog on whole cells and on parts of them has one outline", () => {
    expect(outlinesOf(room(4, 2, 4.5, 6), [[2, 2, 2, 4]]).map((loop) => loop.length)).toEqual([5]);
  });

  test.each([0.08, 0.4, 0.73, 1])("the edge of a shadow with a slope of %d is straight", (slope) => {
    const [loop = []] = outlinesOf(groundWhere(({ x, y }) => x < 14 && y < 1.03 + slope * x));
    const onEdge = loop.filter(({ x, y }) => x > 0.5 && x < 13.5 && y > 0.5);
    expect(onEdge.length).toBeLessThan(6);
    for (const { x, y } of onEdge) expect(Math.abs(y - 1.03 - slope * x)).toBeLessThan(1 / 16);
  });

  test("a thin strip keeps its width to its tip", () => {
    const [loop = []] = outlinesOf(merged([room(2, 2, 6, 3), room(5.875, 2, 6, 12)]));
    expect(loop.filter(({ y }) => y === 12)).toEqual([at(6, 12), at(5.875, 12)]);
  });

  test("a pillar's shadow is a hole", () => {
    const loops = outlinesOf(groundWhere((point) => distance(point, at(8, 8)) > 2));
    expect(loops.length).toBe(2);
    for (const point of loops[1] ?? []) expect(distance(point, at(8, 8))).toBeCloseTo(2, 0.8);
  });
});

describe("walls", () => {
  const slanted: Segment = [at(2.3, 2), at(6.3, 5)];

  test("a step is stopped by a wall that it crosses, and not by one that it starts on", () => {
    const [wall = slanted] = segmentsNear(
      { a: [3, 0, 3, 4, 9, 9, 9, 12] },
      { x: 2, y: 1, width: 2, height: 1 },
    );
    const stopped = (from: Point, to: Point) => crosses([from, to], wall);
    expect([stopped(at(2, 1), at(4, 1)), stopped(at(2, 5), at(4, 5)), stopped(at(3, 1), at(4, 1))]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("a new end takes another wall's end, then that wall, and then the grid", () => {
    const spot = (point: Point) => snapped(point, [slanted], 0.2, squares);
    expect(spot(at(2.2, 2.1))).toEqual(at(2.3, 2));
    expect(distance(spot(at(4.24, 3.58)), at(4.3, 3.5))).toBeLessThan(1e-9);
    expect([spot(at(8.7, 2.3)), spot(at(8.55, 2.1))]).toEqual([at(9, 2), at(8.5, 2)]);
  });

  test("on hexes it takes a corner, and with no grid it stays", () => {
    expect(distance(snapped(at(1.1, 0.7), [], 0.2, { ...squares, grid: "hex" }), at(1, 0.789))).toBeLessThan(
      0.001,
    );
    expect(snapped(at(1.1, 0.7), [], 0.2, { ...squares, grid: "none" })).toEqual(at(1.1, 0.7));
  });

  test("a click on a wall stands for a door of one cell", () => {
    expect(doorwayAt(at(3.1, 2.4), [[at(3, 0), at(3, 9)]], 0.2, squares)).toEqual([at(3, 2), at(3, 3)]);
    expect(distance(...doorwayAt(at(4.3, 3.5), [slanted], 0.2, squares))).toBeCloseTo(1);
  });

  test("a way is followed round its bends", () => {
    expect(pathUpTo([at(0, 0), at(3, 0), at(3, 4)], 5)).toEqual([at(0, 0), at(3, 0), at(3, 2)]);
  });
});
