/** Walls, doors and windows: a floor plan where there is no map, and a lighter touch over one. */
import { bearing, distance, grown, overlaps } from "../../geometry/plane";
import { boxAround, groupsNear, type WallGroup } from "../../geometry/walls";
import { board, doors, hasCover, isGm, type PlacedDoor } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { tool } from "../model/state";

/** With more segments than this on the screen, they are hairlines, which are many times quicker to paint. */
const MOST_BROAD = 1200;
/** How far an open door has swung, in radians. */
const SWING = 1.25;

/** Lines that are laid over each other. Each has a width in cells, and a least width in pixels. */
type Look = readonly (readonly [colour: string, cells: number, leastPx: number])[];

export const EDITING_COLOUR = "#5ff2ff";

const LOOKS = {
  plan: [
    ["#101219", 0.27, 3.5],
    ["#a9a294", 0.17, 1.5],
  ],
  /** It gives a clean edge to what a player knows of a map. */
  edge: [
    ["#0b0c12", 0.17, 2.5],
    ["#6f6c6b", 0.07, 1],
  ],
  hint: [["#f1eadb59", 0, 1]],
  editing: [
    ["#000000", 0, 4.5],
    [EDITING_COLOUR, 0, 2],
  ],
} satisfies Record<string, Look>;

function currentLook(): Look {
  if (tool.value === "walls") return LOOKS.editing;
  if (!board.value.map) return LOOKS.plan;
  return isGm.value ? LOOKS.hint : hasCover.value ? LOOKS.edge : [];
}

const paths = new WeakMap<WallGroup, Path2D>();

function pathOf(group: WallGroup): Path2D {
  let path = paths.get(group);
  if (!path) {
    path = new Path2D();
    for (const [from, to] of group.segments) {
      path.moveTo(from.x, from.y);
      path.lineTo(to.x, to.y);
    }
    paths.set(group, path);
  }
  return path;
}

function strokeAll({ ctx, zoom }: Pen, all: readonly Path2D[], look: Look): void {
  for (const [colour, cells, leastPx] of look) {
    ctx.strokeStyle = colour;
    ctx.lineWidth = Math.max(cells, leastPx / zoom);
    for (const path of all) ctx.stroke(path);
  }
}

/** Painted from its hinge, along the x axis. A wide one has two leaves. */
function paintDoor(pen: Pen, { segment, open, window, secret }: PlacedDoor): void {
  const { ctx } = pen;
  const [length, pixel] = [distance(...segment), 1 / pen.zoom];
  const thickness = Math.max(window ? 0.11 : 0.17, 4 * pixel);
  const colour = secret ? COLOUR.secret : window ? "#a5dcf5" : "#b47b42";
  const leaves = length > 1.6 ? 2 : 1;
  ctx.save();
  ctx.translate(segment[0].x, segment[0].y);
  ctx.rotate(bearing(...segment));
  if (open) pen.path([0, length].map((x) => ({ x, y: 0 }))).stroke(`${colour}b0`, 1.5 * pixel, [0.05, 0.09]);
  for (let leaf = 0; leaf < leaves; leaf++) {
    ctx.save();
    if (leaf > 0) ctx.transform(-1, 0, 0, 1, length, 0);
    if (open) ctx.rotate(-SWING);
    const width = open ? Math.min(length / leaves, 1) * 0.9 : length / leaves;
    pen.rounded({ x: 0, y: -thickness / 2, width, height: thickness }, 0.02);
    pen.fill(colour).stroke("#101219", Math.max(0.035, pixel));
    ctx.restore();
  }
  ctx.restore();
}

export function paintWalls(pen: Pen): void {
  const near = grown(pen.visible, 1);
  const [groups, look] = [groupsNear(board.value.walls, near), currentLook()];
  const isCrowded = groups.reduce((sum, each) => sum + each.segments.length, 0) > MOST_BROAD;
  const hairline: Look = look.slice(-1).map(([colour]) => [colour, 0, 0.99 / pen.density]);
  pen.inCells(() => {
    for (const door of doors.value) if (overlaps(boxAround(door.segment), near)) paintDoor(pen, door);
    pen.ctx.lineCap = isCrowded ? "butt" : "round";
    strokeAll(pen, groups.map(pathOf), isCrowded ? hairline : look);
  });
}
