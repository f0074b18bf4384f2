/** What the board knows beyond the view: where this viewer looks, and what their pointer is doing. */
import { computed, signal } from "@preact/signals";
import type { Camera, Viewport } from "../../geometry/camera";
import { centreOf, type Footprint } from "../../geometry/grid";
import { type Box, type Point, pointOf } from "../../geometry/plane";
import type { Shape } from "../../geometry/shapes";
import { board, canAct, combatants, hasWalls, isGm, isSeated } from "../../session";
import type { Pen } from "../canvas/pen";

export const viewport = signal<Viewport>({ width: 0, height: 0 });
export const camera = signal<Camera>({ x: 0, y: 0, zoom: 48 });
export const boardBox = computed<Box>(() => ({
  x: 0,
  y: 0,
  width: board.value.columns,
  height: board.value.rows,
}));

export type Tool = "select" | "ruler" | "ping" | "draw" | "fog" | "walls" | "align";

export const tools = computed<Tool[]>(() => {
  const allowed: Tool[] = ["select", "ruler"];
  if (isSeated.value) allowed.push("ping");
  if (canAct.value) allowed.push("draw");
  if (canAct.value && isGm.value) allowed.push("fog", "walls");
  if (canAct.value && isGm.value && board.value.map) allowed.push("align");
  return allowed;
});
export const chosenTool = signal<Tool>("select");
export const tool = computed(() => (tools.value.includes(chosenTool.value) ? chosenTool.value : "select"));

export const INKS = { Gold: "#f2c14e", Red: "#ff6b5e", Blue: "#62b6f7", Green: "#7fd39a", White: "#f1eadb" };
export const drawMode = signal<Shape | "erase">("line");
export const ink = signal(INKS.Gold);
export const fogMode = signal<"brush" | "rectangle">("rectangle");
export const fogCovers = signal(true);
/** Whether a click with the fog tool lifts a whole room. */
export const liftsRooms = computed(() => hasWalls.value && !fogCovers.value && fogMode.value === "rectangle");
export const brushCells = signal(3);
export const ruler = signal<readonly Point[]>([]);

/** The corner from which the next click draws a wall. */
export const wallStart = signal<Point | null>(null);

/** Where the mouse is over the board, and whether Alt is held. */
export const mouseAt = signal<Point | null>(null);
export const ignoresGrid = signal(false);

/** Paints what the tool in hand shows between gestures. */
export const toolPreview = signal<((pen: Pen) => void) | null>(null);
/** Paints the gesture that is under way, and stays until the server has answered it. */
export const gesturePreview = signal<((pen: Pen) => void) | null>(null);
/** The corners of tokens that this viewer is moving, or has moved without an answer yet. */
export const held = signal<ReadonlyMap<string, Point>>(new Map());
/** The same for a token that is being turned by its handle. */
export const turning = signal<{ id: string; facing: number } | null>(null);

/** Where a combatant's token is for this viewer; null if it is off the board. */
export function footprint(id: string): Footprint | null {
  const combatant = combatants.value[id];
  const at = held.value.get(id) ?? (combatant?.at && pointOf(combatant.at));
  return combatant && at ? { at, size: combatant.size } : null;
}

export const footprints = (ids = Object.keys(combatants.value)) => ids.flatMap((id) => footprint(id) ?? []);

export function centreOfToken(id: string): Point | null {
  const token = footprint(id);
  return token && centreOf(token.at, token.size);
}

/** Those who stand lie over those who are out, and small tokens over large ones. The last is on top. */
export const stacking = computed(() => {
  const all = combatants.value;
  const depth = (id: string) => (all[id]?.out ? 100 : 0) + (all[id]?.size ?? 0);
  return Object.keys(all).sort((a, b) => depth(b) - depth(a));
});

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const prefersReducedMotion = () => reducedMotion.matches;
