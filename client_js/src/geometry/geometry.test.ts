import { describe, expect, test } from "vitest";
import { crossingNear, draftOf, fromDrag, fromImage, placed, stretched } from "./alignment";
import { density, fitted, keptInsideEdges, panned, toBoard, toScreen, visibleBox, zoomed } from "./camera";
import { cellsTouching, fogInside, isFogged, rectanglesOf, Stroke } from "./fog";
import { centreOf, facingTowards, freePlace, type Grid, hexCentre, snap, swapped } from "./grid";
import { dropGroup, stepGroup } from "./groups";
import { contains, distance, minus, type Point, pairOf } from "./plane";
import { cellsIn, lengthInWords, pathLength } from "./ruler";
import { MAX_POINTS, thinned, touches } from "./shapes";
import { levelFor, tileBox, tilesIn, topLevel } from "./tiles";

const at = (x: number, y: number): Point => ({ x, y });
const squares: Grid = { grid: "square", columns: 24, rows: 16 };
const hexes: Grid = { ...squares, grid: "hex" };
const step = (from: Point, size: number, way: Point, board: Grid) =>
  stepGroup([{ at: from, size }], way, board)[0] as Point;
const screen = { width: 800, height: 600 };

describe("snapping", () => {
  test("a token takes the nearest square, and stays on the board", () => {
    expect(snap(at(3.4, 5.6), 1, squares)).toEqual(at(3, 6));
    expect(snap(at(-4, 99), 2, squares)).toEqual(at(0, 14));
  });

  test("a small token stands in the middle of its square", () => {
    expect(snap(at(3.1, 3.6), 0.5, squares)).toEqual(at(3.25, 3.25));
  });

  test("without a grid a token stays where it is dropped", () => {
    expect(snap(at(3.4, 5.6), 1, { ...squares, grid: "none" })).toEqual(at(3.4, 5.6));
  });

  test("every point is within a hex's radius of where it snaps, and snapping again changes nothing", () => {
    for (let x = 1; x < 6; x += 0.13) {
      for (let y = 1; y < 6; y += 0.17) {
        const rest = snap(at(x, y), 1, hexes);
        expect(distance(rest, at(x, y))).toBeLessThan(1 / Math.sqrt(3) + 1e-9);
        expect(pairOf(snap(rest, 1, hexes))).toEqual(pairOf(rest));
      }
    }
  });

  test.each([1, 2, 3])("a token of size %d dropped outside a hex board lies wholly on it", (size) => {
    for (const far of [at(-9, -9), at(99, 99), at(99, 1), at(-9, 1)]) {
      const room = { x: 0, y: 0, width: 24 - size, height: 16 - size };
      expect(contains(room, snap(far, size, hexes))).toBe(true);
    }
  });

  test("a step on hexes is one cell long, and two steps down go straight down", () => {
    const once = step(at(4, 0), 1, at(0, 1), hexes);
    expect(distance(at(4, 0), once)).toBeCloseTo(1);
    expect(pairOf(step(once, 1, at(0, 1), hexes))).toEqual([4, 1.732]);
  });

  test("a free place is next to those that are taken", () => {
    const taken = [at(3, 3), at(4, 3)].map((each) => ({ at: each, size: 1 }));
    expect(freePlace(at(3, 3), 1, taken, squares)).toEqual(at(3, 4));
    const large = freePlace(at(3, 3), 2, taken, squares);
    for (const each of taken)
      expect(distance(centreOf(large, 2), centreOf(each.at, 1))).toBeGreaterThan(1.49);
  });

  test("facing is clockwise from the top", () => {
    const towards = [at(0, -1), at(5, 0.2), at(-1, -1), at(-0.01, -1)];
    expect(towards.map((point) => facingTowards(at(0, 0), point, "square"))).toEqual([0, 90, 315, 0]);
  });
});

describe("the camera", () => {
  const camera = { x: 10, y: 6, zoom: 50 };

  test("zooming keeps what is under the pointer", () => {
    const under = toBoard(at(120, 500), camera, screen);
    expect(pairOf(toScreen(under, zoomed(camera, 1.7, at(120, 500), screen), screen))).toEqual([120, 500]);
  });

  test("the board follows a pan", () => {
    expect(toScreen(camera, panned(camera, at(25, -50)), screen)).toEqual(at(425, 250));
  });

  test("a fitted box is all in sight", () => {
    const box = { x: 2, y: 3, width: 40, height: 5 };
    expect(visibleBox(fitted(box, screen, 80), screen)).toMatchObject({ x: 2, width: 40 });
  });

  test("a camera on a corner slides to show the board", () => {
    const board = { x: 0, y: 0, width: 24, height: 10 };
    expect(keptInsideEdges({ x: 0, y: 0, zoom: 50 }, board, screen)).toEqual({ x: 8, y: 5, zoom: 50 });
  });

  test("a canvas is never over 4096 pixels a side", () => {
    expect(density({ width: 2560, height: 1440 }, 2) * 2560).toBe(4096);
    expect(density({ width: 390, height: 800 }, 3)).toBe(3);
  });
});

describe("fog", () => {
  const fog = { 2: [1, 4], 3: [1, 4, 6, 7], 5: [1, 4] };

  test("a run includes its start and not its stop", () => {
    expect([0.9, 1, 3.9, 4, 6.5].map((x) => isFogged(fog, at(x, 3.5)))).toEqual([
      false,
      true,
      true,
      false,
      true,
    ]);
  });

  test("equal runs in neighbouring rows make one rectangle", () => {
    expect(rectanglesOf(fog).map(String)).toEqual(["1,2,3,2", "6,3,1,1", "1,5,3,1"]);
  });

  test("a rectangle is cut to the board", () => {
    expect(cellsTouching({ x: -3, y: 14.5, width: 5.2, height: 9 }, squares)).toEqual([[0, 14, 3, 2]]);
    expect(cellsTouching({ x: 30, y: 2, width: 2, height: 2 }, squares)).toEqual([]);
  });

  test("a quick stroke of the brush leaves no gaps", () => {
    const stroke = new Stroke(squares);
    stroke.sweep(at(1.5, 2.5), at(9.5, 2.5), 0.5);
    expect(stroke.rectangles()).toEqual([[1, 2, 9, 1]]);
  });

  test("a tile notices only the fog that is over it", () => {
    const tile = { x: 0, y: 0, width: 5, height: 5 };
    expect(fogInside({ ...fog, 3: [1, 4, 6, 9], 5: [0, 9] }, tile)).toBe(fogInside(fog, tile));
    expect(fogInside({ ...fog, 3: [2, 4] }, tile)).not.toBe(fogInside(fog, tile));
  });
});

describe("measuring", () => {
  test("a ruler adds up its legs", () => {
    const cells = pathLength([at(0, 0), at(3, 4), at(3, 6)]);
    expect(lengthInWords(cells, { scale: 1.5, unit: "m" })).toBe("10.5 m");
    expect(lengthInWords(cells, { scale: 5, unit: "ft" })).toBe("35 ft");
  });

  test("a range in metres is drawn on a board in feet", () => {
    expect(cellsIn(15.24, { scale: 5, unit: "ft" })).toBeCloseTo(10);
  });

  test("a cone holds what is before it and nothing behind or beside", () => {
    const inCone = (point: Point) => touches("cone", [at(0, 0), at(-6, 0)], point, 0);
    expect([at(-4, 1.9), at(-4, -1.9), at(-4, 2.1), at(1, 0)].map(inCone)).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  test.each([2, 500, 998, 5000])("a scribble of %d points keeps its ends within the limit", (length) => {
    const kept = thinned(Array.from({ length }, (_, x) => at(x, 0)));
    expect(kept.length).toBeLessThanOrEqual(MAX_POINTS);
    expect([kept[0], kept.at(-1)]).toEqual([at(0, 0), at(length - 1, 0)]);
  });
});

describe("maps", () => {
  const map = { width_px: 9046, height_px: 12050, cell_px: 69.4, offset: [0, 0] };

  test("the tiles of every level end where the map ends", () => {
    for (let level = 0; level <= topLevel(map); level++) {
      const boxes = tilesIn(map, level, { x: -9, y: -9, width: 999, height: 999 }).map((t) =>
        tileBox(map, t),
      );
      expect(Math.max(...boxes.map((box) => box.x + box.width)) * 69.4).toBeCloseTo(9046);
      expect(Math.max(...boxes.map((box) => box.y + box.height)) * 69.4).toBeCloseTo(12050);
    }
  });

  test("a phone needs few tiles at any zoom", () => {
    for (let zoom = 0.2; zoom < 400; zoom *= 1.1) {
      const seen = visibleBox({ x: 60, y: 80, zoom }, { width: 390, height: 700 });
      expect(tilesIn(map, levelFor(map, zoom * 3), seen).length).toBeLessThanOrEqual(35);
    }
  });

  test("a rough square and two stretches put a grid of 69.4 pixels within a pixel at the far corner", () => {
    const printed = (cells: number) => at(20 + cells * 69.4, 31 + cells * 69.4);
    let draft = fromDrag(printed(0), at(90, 102), "square");
    for (const cells of [10, 130]) {
      const byHand = at(Math.round(printed(cells).x), Math.round(printed(cells).y) + 1);
      draft = stretched(draft, crossingNear(draft, byHand), byHand);
    }
    const corner = fromImage(printed(130), placed(map, draft).map);
    expect(distance(corner, at(131, 131)) * 69.4).toBeLessThan(1);
  });

  test("a map that is aligned already stays where it is", () => {
    const aligned = { width_px: 700, height_px: 350, cell_px: 70, offset: [0, 0.5] };
    expect(placed(aligned, draftOf(aligned, "square"))).toEqual({ map: aligned, columns: 10, rows: 6 });
  });
});

test.each(["hex", "flat_hex"] as const)("two drags put every printed %s on one of the board's", (grid) => {
  const turned = (point: Point) => (grid === "hex" ? point : swapped(point));
  const map = { width_px: 2000, height_px: 2000, cell_px: 100, offset: [0, 0] };
  for (const top of [9, 40, 77, 130]) {
    const printed = (column: number, row: number) =>
      turned(at(31 + (column + (row % 2) / 2) * 83.3, top + (row * 83.3 * Math.sqrt(3)) / 2));
    let draft = fromDrag(printed(1, 1), at(printed(2, 1).x + 1, printed(2, 1).y - 1), "hex");
    expect(draft.cells).toBe(grid);
    draft = stretched(draft, crossingNear(draft, printed(9, 8)), printed(9, 8));
    const { map: aligned, ...size } = placed(map, draft);
    for (const middle of [printed(1, 1), printed(20, 2), printed(5, 15)].map((px) =>
      fromImage(px, aligned),
    )) {
      const cell = centreOf(snap(minus(middle, at(0.5, 0.5)), 1, { ...size, grid }), 1);
      expect(distance(cell, middle)).toBeLessThan(0.001);
    }
    expect(placed(aligned, draftOf(aligned, grid)).map.offset.map((each) => each.toFixed(6))).toEqual(
      aligned.offset.map((each) => each.toFixed(6)),
    );
  }
});

describe.each(["square", "hex", "flat_hex", "none"] as const)("a group on a board of kind %s", (grid) => {
  const board = { ...squares, grid };
  const group = [hexCentre(4, 4), hexCentre(5, 4), hexCentre(4, 5), hexCentre(7, 7)].map((centre, index) => {
    const size = index === 3 ? 2 : 1;
    return { at: snap(minus(centre, at(size / 2, size / 2)), size, board), size };
  });
  const shape = (corners: Point[]) => corners.map((each) => pairOf(minus(each, corners[0] as Point)));
  const original = shape(group.map((token) => token.at));

  test.each([at(-9, -9), at(40, 3.2), at(11.3, 40), at(40, 40), at(9.4, 6.6)])(
    "keeps its shape when dropped at %j",
    (to) => {
      const corners = dropGroup(group, to, board);
      expect(shape(corners)).toEqual(original);
      expect(distance(corners[0] as Point, to)).toBeLessThan(distance(at(4, 4), to) - 3);
      corners.forEach((corner, index) => {
        expect(distance(snap(corner, index === 3 ? 2 : 1, board), corner)).toBeLessThan(0.01);
      });
    },
  );

  test.each([at(0, 1), at(0, -1), at(1, 0), at(-1, 0)])(
    "keeps its shape at each step by %j, up to the edge",
    (way) => {
      let tokens = group;
      for (let count = 0; count < 30; count++) {
        const corners = stepGroup(tokens, way, board);
        expect(shape(corners)).toEqual(original);
        tokens = tokens.map((token, index) => ({ ...token, at: corners[index] as Point }));
      }
      expect(distance(tokens[0]?.at as Point, group[0]?.at as Point)).toBeGreaterThan(2);
    },
  );
});
