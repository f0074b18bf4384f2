/** Moving several tokens as one, so that they keep their shape on any grid and at the board's edge. */
import { centreOf, type Footprint, type Grid, HEX_ROW, pointed, shiftsNear, snap, swapped } from "./grid";
import { clamp, distance, minus, type Point, plus, union } from "./plane";

const STAY = { x: 0, y: 0 };

const moved = (tokens: readonly Footprint[], by: Point, board: Grid) =>
  tokens.map(({ at, size }) => snap(plus(at, by), size, board));

const inCells = (tokens: readonly Footprint[], board: Grid) =>
  tokens.map(({ at, size }) => ({ at: snap(at, size, board), size }));

/** Whether the shift takes each token to a cell of the board. */
const fits = (tokens: readonly Footprint[], by: Point, board: Grid) =>
  tokens.every(({ at, size }) => distance(snap(plus(at, by), size, board), plus(at, by)) < 0.01);

/** The corners at which tokens come to rest when the first of them is dropped with its corner at `to`. */
export function dropGroup(group: readonly Footprint[], to: Point, board: Grid): Point[] {
  const tokens = inCells(group, board);
  const [lead] = tokens;
  if (!lead) return [];
  const box = tokens.map(({ at, size }) => ({ ...at, width: size, height: size })).reduce(union);
  const wanted = minus(snap(to, lead.size, board), lead.at);
  const within = {
    x: clamp(wanted.x, -box.x, board.columns - box.x - box.width),
    y: clamp(wanted.y, -box.y, board.rows - box.y - box.height),
  };
  const by = [wanted, ...shiftsNear(within, board.grid)].find((each) => fits(tokens, each, board));
  return moved(tokens, by ?? STAY, board);
}

/** One cell on, unless the edge stops any of them. On hexes, going towards a corner zigzags. */
export function stepGroup(group: readonly Footprint[], direction: Point, board: Grid): Point[] {
  if (board.grid === "flat_hex") {
    const turned = group.map(({ at, size }) => ({ at: swapped(at), size }));
    return stepGroup(turned, swapped(direction), pointed(board)).map(swapped);
  }
  const tokens = inCells(group, board);
  const [lead] = tokens;
  if (!lead) return [];
  let ways = [direction];
  if (board.grid === "hex" && direction.y !== 0) {
    const row = Math.round((centreOf(lead.at, lead.size).y - 0.5) / HEX_ROW);
    ways = (row & 1 ? [-0.5, 0.5] : [0.5, -0.5]).map((x) => ({ x, y: direction.y * HEX_ROW }));
  }
  if (board.grid === "none") return dropGroup(tokens, plus(lead.at, direction), board);
  return moved(tokens, ways.find((by) => fits(tokens, by, board)) ?? STAY, board);
}
