/** What a press does with the wall tool, and what the mouse shows before it. */
import { between, clamp, distance, type Point, samePoint } from "../../geometry/plane";
import { lengthInWords } from "../../geometry/ruler";
import { simplified, thinned } from "../../geometry/shapes";
import { doorwayAt, endAt, nearest, onGrid, segmentAt, snapped } from "../../geometry/snapping";
import { MAX_RANGE, type Segment } from "../../geometry/walls";
import { board, doors } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { chooseDoor, chosenDoor, doorAt } from "../model/doors";
import { camera, gesturePreview, ignoresGrid, mouseAt, wallStart } from "../model/state";
import * as edits from "../model/wallEdits";
import { paintCornersAndLights, paintLight, paintLine, paintMeasured, paintSpot } from "../paint/wallEdits";
import { clearPreview, clearPreviewAfter, type Gesture, type Pointer, showPreview } from "./gesture";
import { pan } from "./selecting";

/** The server takes no more in one edit. */
const MOST_ERASED = 500;

type Aim = Pick<Pointer, "at" | "touch" | "free">;

/** How near the pointer must come to a thing, in cells. */
const slackOf = ({ touch }: Aim) => (touch ? 18 : 10) / camera.value.zoom;
const wallsBy = (aim: Aim) => edits.wallsAround(aim.at, slackOf(aim));
const linesBy = (aim: Aim) => [...wallsBy(aim), ...doors.value.map(({ segment }) => segment)];
const lightBy = (aim: Aim) => nearest(edits.lights(), ({ at }) => distance(at, aim.at), slackOf(aim) * 1.2);
const gridFor = ({ free }: Aim) =>
  free || !edits.snapsToGrid.value ? { ...board.value, grid: "none" as const } : board.value;
const spot = (aim: Aim, lines = linesBy(aim)) => snapped(aim.at, lines, slackOf(aim), gridFor(aim));
const doorway = (aim: Aim) => doorwayAt(aim.at, wallsBy(aim), slackOf(aim), board.value);

/** A drag that shows what it would make, and makes that when it is dropped. */
function shaping<T>(
  shape: (to: Pointer) => T,
  paint: (pen: Pen, it: T) => void,
  make: (it: T) => Promise<unknown>,
): Gesture {
  return {
    drag(pointer) {
      const it = shape(pointer);
      showPreview((pen) => paint(pen, it));
    },
    drop: (pointer) => void clearPreviewAfter(make(shape(pointer))),
    cancel: clearPreview,
  };
}

/** A drag draws one wall. Clicks go from corner to corner, until one lands on a wall or on the last corner. */
function wall(start: Pointer): Gesture {
  return {
    ...shaping(
      (to): Segment => {
        wallStart.value = null;
        return [spot(start), spot(to)];
      },
      paintMeasured,
      edits.addWall,
    ),
    tap(pointer) {
      const [from, to] = [wallStart.value, spot(pointer)];
      const isLast = from && distance(from, pointer.at) < slackOf(pointer);
      const endsHere =
        from && (isLast || samePoint(from, to) || segmentAt(to, linesBy({ ...pointer, at: to }), 0.01));
      wallStart.value = endsHere ? null : to;
      if (from && !isLast) void edits.addWall([from, to]);
    },
  };
}

function room(start: Pointer): Gesture {
  const from = spot(start);
  const outline = ({ x, y }: Point) =>
    x === from.x || y === from.y
      ? [from, { x, y }]
      : [from, { x, y: from.y }, { x, y }, { x: from.x, y }, from];
  return shaping((to) => outline(spot(to)), paintLine, edits.addWall);
}

function curve(start: Pointer): Gesture {
  const points = [spot({ ...start, free: true })];
  const follow = (to: Pointer) => {
    points.push(to.at);
    const ownStart: Segment[] = points.length > 8 ? points.slice(0, 1).map((each) => [each, each]) : [];
    return [...points.slice(0, -1), spot({ ...to, free: true }, [...linesBy(to), ...ownStart])];
  };
  return shaping(follow, paintLine, (line) =>
    edits.addWall(thinned(simplified(line, 2 / camera.value.zoom))),
  );
}

function opening(start: Pointer, window: boolean): Gesture {
  const add = (segment: Segment) => edits.addDoor(segment, window);
  return {
    ...shaping(
      (to): Segment => [spot(start), spot(to)],
      (pen, it) => paintMeasured(pen, it, 7),
      add,
    ),
    tap(pointer) {
      const door = doorAt(pointer.at, 3);
      if (door) chooseDoor(door);
      else void add(doorway(pointer));
    },
  };
}

const lightSpot = (aim: Aim) => lightBy(aim)?.at ?? spot(aim, []);

/** A drag from a light, or from where a new one is to be, sets its range. */
function light(start: Pointer): Gesture {
  const [old, at] = [lightBy(start), lightSpot(start)];
  const paint = (pen: Pen, range: number) => {
    paintLight(pen, at, range, COLOUR.bright);
    pen.tag(lengthInWords(range, board.value), { ...pen.pixel(at), y: pen.pixel(at).y - 28 }, COLOUR.bright);
  };
  const set = (range: number) => {
    edits.lightRange.value = range;
    return edits.setLight(at, range, old);
  };
  return {
    ...shaping((to) => clamp(Math.round(distance(at, to.at) * 2) / 2, 0.5, MAX_RANGE), paint, set),
    tap: () => void (old || set(edits.lightRange.value)),
  };
}

function move(start: Pointer): Gesture {
  const [lamp, corner] = [lightBy(start), endAt(start.at, linesBy(start), slackOf(start))];
  if (lamp) {
    const paint = (pen: Pen, to: Point) => paintLight(pen, to, lamp.range, COLOUR.bright);
    return shaping(
      (to) => onGrid(to.at, gridFor(to)),
      paint,
      (to) => edits.setLight(to, lamp.range, lamp),
    );
  }
  const door = doorAt(start.at, 3);
  if (!corner) return { ...pan(start), tap: () => door && chooseDoor(door) };
  const others = (to: Pointer) => linesBy(to).filter((line) => line.every((end) => !samePoint(end, corner)));
  const paint = (pen: Pen, to: Point) => {
    const moved = edits.movedCorner(corner, to);
    for (const line of [...moved.walls, ...moved.doors.map(({ segment }) => segment)]) paintLine(pen, line);
    paintSpot(pen, to);
  };
  return shaping(
    (to) => spot(to, others(to)),
    paint,
    (to) => edits.moveCorner(corner, to),
  );
}

/** The walls, doors and lights that the eraser has touched. */
class Erased {
  private readonly walls = new Set<Segment>();
  private readonly doors = new Map<string, Segment>();
  private readonly lights = new Map<string, Point>();

  touch(aim: Aim): this {
    const [lamp, line] = [lightBy(aim), segmentAt(aim.at, linesBy(aim), slackOf(aim))];
    const door = doors.value.find(({ segment }) => segment === line);
    if (this.walls.size + this.doors.size + this.lights.size >= MOST_ERASED) return this;
    if (lamp) this.lights.set(lamp.id, lamp.at);
    else if (door) this.doors.set(door.id, door.segment);
    else if (line) this.walls.add(line);
    return this;
  }

  paint(pen: Pen): void {
    for (const line of [...this.walls, ...this.doors.values()]) paintLine(pen, line, COLOUR.harm, 5);
    for (const at of this.lights.values()) paintLight(pen, at, 0, COLOUR.harm);
  }

  async send(): Promise<void> {
    const ids = [...this.doors.keys(), ...this.lights.keys()];
    if (this.walls.size + ids.length > 0) await edits.erase([...this.walls], ids);
  }
}

function erase(start: Pointer): Gesture {
  const erased = new Erased().touch(start);
  let last = start.at;
  // A quick hand passes over walls between one event and the next.
  const sweep = (to: Pointer) => {
    const steps = Math.ceil((distance(last, to.at) / slackOf(to)) * 3);
    for (let step = 1; step <= steps; step++) erased.touch({ ...to, at: between(last, to.at, step / steps) });
    last = to.at;
  };
  const send = () => erased.send();
  return { ...shaping(sweep, (pen) => erased.paint(pen), send), tap: send };
}

const markSpot = (pen: Pen, aim: Aim) => paintSpot(pen, spot(aim));
const markDoorway = (pen: Pen, aim: Aim) =>
  doorAt(aim.at, 3) || paintLine(pen, doorway(aim), COLOUR.bright, 7);

const MODES: Record<edits.WallMode, { press(start: Pointer): Gesture; hover(pen: Pen, aim: Aim): void }> = {
  wall: {
    press: wall,
    hover: (pen, aim) =>
      wallStart.value ? paintMeasured(pen, [wallStart.value, spot(aim)]) : markSpot(pen, aim),
  },
  room: { press: room, hover: markSpot },
  curve: { press: curve, hover: (pen, aim) => markSpot(pen, { ...aim, free: true }) },
  door: { press: (start) => opening(start, false), hover: markDoorway },
  window: { press: (start) => opening(start, true), hover: markDoorway },
  light: {
    press: light,
    hover: (pen, aim) =>
      paintLight(pen, lightSpot(aim), lightBy(aim)?.range ?? edits.lightRange.value, COLOUR.bright),
  },
  move: {
    press: move,
    hover(pen, aim) {
      const grip = lightBy(aim)?.at ?? endAt(aim.at, linesBy(aim), slackOf(aim));
      if (grip) paintSpot(pen, grip);
    },
  },
  erase: { press: erase, hover: (pen, aim) => new Erased().touch(aim).paint(pen) },
};

export function editingWalls(start: Pointer): Gesture {
  chosenDoor.value = null;
  return MODES[edits.wallMode.value].press(start);
}

export function paintWallTool(pen: Pen): void {
  paintCornersAndLights(pen);
  if (wallStart.value) paintSpot(pen, wallStart.value);
  const at = gesturePreview.value ? null : mouseAt.value;
  if (at) MODES[edits.wallMode.value].hover(pen, { at, touch: false, free: ignoresGrid.value });
}
