/** What a press does with each tool. */

import { cellsTouching, type Rectangle, Stroke } from "../../geometry/fog";
import { cellCentre, snapToHalves } from "../../geometry/grid";
import { boxBetween, distance, type Point, pairOf, pointOf, samePoint } from "../../geometry/plane";
import { piecesOf, type Shape, thinned, touches } from "../../geometry/shapes";
import { areas, board, type DrawingView, isGm, send, sendAll, submit } from "../../session";
import { COLOUR } from "../canvas/pen";
import { fogCommands, fogExtent } from "../maps/fog";
import { showRefusal } from "../model/actions";
import { ping } from "../model/signals";
import * as state from "../model/state";
import { paintDrawing } from "../paint/drawings";
import {
  clearPreview,
  clearPreviewAfter,
  type Gesture,
  lazyGesture,
  type Pointer,
  showPreview,
  tokenUnder,
} from "./gesture";
import { pan, selecting } from "./selecting";

const MAX_WAYPOINTS = 32;

/** A drag measures afresh. A tap adds a waypoint, and one on the last waypoint clears the ruler. */
function measuring(start: Pointer): Gesture {
  const { ruler } = state;
  const spot = (pointer: Pointer) => {
    if (pointer.free) return pointer.at;
    return state.centreOfToken(tokenUnder(pointer) ?? "") ?? cellCentre(pointer.at, board.value);
  };
  return {
    drag(pointer) {
      ruler.value = [spot(start), spot(pointer)];
    },
    tap(pointer) {
      const last = ruler.value.at(-1);
      const isLast = last && distance(last, spot(pointer)) * state.camera.value.zoom < 6;
      ruler.value = isLast ? [] : [...ruler.value, spot(pointer)].slice(-MAX_WAYPOINTS);
    },
  };
}

function drawing(start: Pointer, shape: Shape): Gesture {
  const colour = state.ink.value;
  const spot = (pointer: Pointer) =>
    shape === "line" || pointer.free ? pointer.at : snapToHalves(pointer.at, board.value);
  const origin = spot(start);
  let points = [origin];
  return {
    drag(pointer) {
      // Shift keeps a line straight.
      points = shape === "line" && !pointer.adds ? [...points, spot(pointer)] : [origin, spot(pointer)];
      showPreview((pen) => paintDrawing(pen, { shape, points, colour }));
    },
    drop() {
      if (points.every((point) => samePoint(point, origin))) return clearPreview();
      void clearPreviewAfter(
        send({ type: "draw", drawing: { shape, colour, points: thinned(points).map(pairOf) } }),
      );
    },
    cancel: clearPreview,
  };
}

/** A tap takes the topmost drawing under it, and a drag each that it passes over. Players take only players'. */
function erasing(): Gesture {
  const erased = new Set<string>();
  const lasting = Object.entries(areas.value).map(([id, { outline }]): [string, DrawingView] => {
    const corner = (pick: typeof Math.min) =>
      [0, 1].map((axis) => pick(...outline.map((each) => each[axis] ?? 0)));
    return [id, { shape: "rectangle", points: [corner(Math.min), corner(Math.max)], colour: "", label: "" }];
  });
  const drawings = [...lasting, ...Object.entries(board.value.drawings)]
    .filter(([, each]) => isGm.value || each.by_player)
    .map(([id, each]) => ({
      ...each,
      id,
      points: each.points.map(pointOf),
    }));
  const eraseAt = ({ at }: Pointer) => {
    const top = drawings.findLast(({ shape, points, breaks }) =>
      piecesOf(points, breaks).some((piece) => touches(shape, piece, at, 10 / state.camera.value.zoom)),
    );
    if (top) erased.add(top.id);
    showPreview((pen) => {
      for (const each of drawings) if (erased.has(each.id)) paintDrawing(pen, { ...each, colour: "#666b7a" });
    });
  };
  const finish = (pointer: Pointer) => {
    eraseAt(pointer);
    void clearPreviewAfter(sendAll([...erased].map((drawing) => ({ type: "erase", drawing }))));
  };
  return { drag: eraseAt, drop: finish, tap: finish, cancel: clearPreview };
}

function fogging(start: Pointer): Gesture {
  const [cover, extent] = [state.fogCovers.value, fogExtent(board.value)];
  const stroke = new Stroke(extent);
  let last = start.at;
  const reach = (to: Point): Rectangle[] => {
    if (state.fogMode.value === "rectangle") return cellsTouching(boxBetween(start.at, to), extent);
    stroke.sweep(last, to, state.brushCells.value / 2);
    last = to;
    return stroke.rectangles();
  };
  const paint = ({ at }: Pointer) => {
    const rectangles = reach(at);
    showPreview((pen) =>
      pen.inCells(() => {
        pen.ctx.beginPath();
        for (const rectangle of rectangles) pen.ctx.rect(...rectangle);
        pen.fill(cover ? `${COLOUR.secret}66` : `${COLOUR.bright}59`);
      }),
    );
    return rectangles;
  };
  const finish = (pointer: Pointer) => void clearPreviewAfter(sendAll(fogCommands(paint(pointer), cover)));
  const liftRoom = ({ at }: Pointer) => submit({ type: "lift_room", at: pairOf(at) }).catch(showRefusal);
  return { drag: paint, drop: finish, tap: state.liftsRooms.value ? liftRoom : finish, cancel: clearPreview };
}

const lazily = (start: Pointer) => (lazyGesture.value ?? pan)(start);

export const GESTURES: Record<state.Tool, (start: Pointer) => Gesture> = {
  select: selecting,
  ruler: measuring,
  ping: (start) => ({ ...pan(start), tap: ({ at }) => ping(at) }),
  draw: (start) => (state.drawMode.value === "erase" ? erasing() : drawing(start, state.drawMode.value)),
  fog: fogging,
  walls: lazily,
  align: lazily,
};
