/** Moving the camera: by hand, to fit the fight, and after the action. */
import { computed, effect, signal, untracked } from "@preact/signals";
import {
  type Camera,
  cameraBetween,
  fitted,
  keptInsideEdges,
  keptOnBoard,
  visibleBox,
  zoomed,
} from "../../geometry/camera";
import { extentInside } from "../../geometry/ground";
import { type Box, contains, grown, middleOf, type Point, union } from "../../geometry/plane";
import {
  acting,
  board,
  combatants,
  encounter,
  explored,
  inSight,
  isGm,
  isMine,
  live,
  may,
  onPlayCards,
  onReveal,
  role,
  stableComputed,
  targetsOf,
} from "../../session";
import { boardBox, camera, centreOfToken, footprints, held, prefersReducedMotion, viewport } from "./state";

const FLIGHT_MS = 450;
const CLOSEST_ZOOM = 84;
/** Below this, names have no room beside each other. */
const READABLE_ZOOM = 46;
/** With sight, the room is shown with the fight: this many cells round it, if that takes no smaller a zoom. */
const SURROUNDINGS = 6;
const ROOM_ZOOM = 30;
/** Below this, a token is too small to tap. */
const SMALLEST_ZOOM = 22;
const LOOK_AHEAD_PX = 70;
const MARGIN_PX = 64;
/** On a narrower board the tools lie along the top, and not down the side. */
const NARROW_PX = 560;

export const following = signal(false);

/** The board, and any token that was left outside when it shrank. */
const extent = computed(() => union(boardBox.value, boxOf(Object.keys(combatants.value)) ?? boardBox.value));

let flight = 0;
let touched = false;

/** Once someone has touched the board, a panel that opens beside it no longer frames the fight anew. */
export function keepFraming(): void {
  touched = true;
}

export function steer(to: Camera): void {
  cancelAnimationFrame(flight);
  keepFraming();
  following.value = false;
  camera.value = keptOnBoard(to, extent.value);
}

export function zoomBy(factor: number, pixel?: Point): void {
  steer(zoomed(camera.value, factor, pixel ?? middleOf({ x: 0, y: 0, ...viewport.value }), viewport.value));
}

export function flyTo(to: Camera): void {
  cancelAnimationFrame(flight);
  const [from, began] = [camera.peek(), performance.now()];
  const advance = () => {
    const share = prefersReducedMotion() ? 1 : Math.min((performance.now() - began) / FLIGHT_MS, 1);
    camera.value = cameraBetween(from, to, share * share * (3 - 2 * share));
    if (share < 1) flight = requestAnimationFrame(advance);
  };
  advance();
}

function boxOf(ids: string[]): Box | null {
  const boxes = footprints(ids).map(({ at, size }): Box => ({ ...at, width: size, height: size }));
  return boxes.length > 0 ? boxes.reduce(union) : null;
}

/** Shows `box` with room around it for names and controls. */
function framing(box: Box): Camera {
  const { width, height } = viewport.value;
  const inner = { width: width - (width < NARROW_PX ? 24 : 2 * MARGIN_PX), height: height - 2 * MARGIN_PX };
  // Those who only watch have no use for unexplored ground, so a lone room stands in the middle.
  const known = role.value === "spectator" ? extentInside(explored.value, extent.value) : null;
  return keptInsideEdges(fitted(box, inner, CLOSEST_ZOOM), known ? union(known, box) : extent.value, inner);
}

function standingBox(): Box | null {
  const ids = Object.keys(combatants.value);
  return boxOf(ids.filter((id) => !combatants.value[id]?.out && !may(id, "bring_in"))) ?? boxOf(ids);
}

function onTheFight(): Camera {
  const box = standingBox();
  if (!box) return framing(boardBox.value);
  const surroundings = extentInside(inSight.value, grown(box, SURROUNDINGS));
  const wide = surroundings && framing(grown(union(box, surroundings), 0.5));
  if (wide && wide.zoom >= ROOM_ZOOM) return wide;
  const roomy = framing(grown(box, 2));
  return roomy.zoom >= READABLE_ZOOM ? roomy : framing(grown(box, 0.5));
}

/** The first look: the fight if it can be read, else a player's own combatants. A bare floor fills the screen. */
function opening(): Camera {
  const whole = onTheFight();
  const isBare = !board.value.map && !standingBox();
  const near = isBare ? boardBox.value : boxOf(Object.keys(combatants.value).filter(isMine));
  if (!near || whole.zoom >= READABLE_ZOOM) return whole;
  return keptInsideEdges({ ...middleOf(near), zoom: READABLE_ZOOM }, extent.value, viewport.value);
}

export const showFight = () => flyTo(onTheFight());

/** For all but the GM, the whole board is as much as they have explored. */
export function showBoard(): void {
  const known = isGm.value ? null : extentInside(explored.value, extent.value);
  flyTo(framing(known ? grown(known, 0.5) : extent.value));
}

function isOnScreen(box: Box, margin = 0.4): boolean {
  const sight = grown(visibleBox(camera.peek(), viewport.value), -margin);
  return contains(sight, box) && contains(sight, { x: box.x + box.width, y: box.y + box.height });
}

/** Everyone, where that leaves names readable; else those who are exchanging blows. */
function follow(involved: string[]): void {
  const whole = onTheFight();
  const close = whole.zoom < READABLE_ZOOM ? boxOf(involved) : null;
  const box = close ?? standingBox() ?? boardBox.value;
  const goal = close ? framing(grown(close, 2)) : whole;
  // A camera that answers every small move is tiring to watch.
  if (!isOnScreen(box) || goal.zoom > camera.peek().zoom * 1.4) flyTo(goal);
}

/** In a dungeon, the place where the party meets someone may be off the screen, or a speck on it. */
function showMeeting(): void {
  const [box, goal] = [standingBox(), onTheFight()];
  if (!box || !board.value.sight || following.value || held.value.size > 0 || goal.zoom < SMALLEST_ZOOM)
    return;
  if (!isOnScreen(box) || camera.value.zoom < Math.min(ROOM_ZOOM, goal.zoom)) flyTo(goal);
}

/** Frames each new fight and map, and follows the action for those who watch. Returns how to stop. */
export function directCamera(stream: boolean): (() => void)[] {
  const image = computed(() => board.value.map?.image);
  const isEmpty = computed(() => !Object.values(live.value.combatants).some((each) => each.at));
  const hasOwn = computed(() => role.value === "player" && Object.keys(combatants.value).some(isMine));
  const ownPlaces = stableComputed(() =>
    Object.fromEntries(
      Object.entries(combatants.value).flatMap(([id, { at }]) => (isMine(id) ? [[id, at]] : [])),
    ),
  );
  const isFighting = computed(() => live.value.next.begun && !live.value.next.between_fights);
  const met = computed(() => Object.keys(live.value.combatants).length);
  let [wasFighting, lastMet] = [isFighting.peek(), met.peek()];
  let lastPlaces: typeof ownPlaces.value = {};
  const struck = signal<string[]>([]);
  return [
    effect(() => {
      void [encounter.value, image.value];
      touched = false;
      following.value = stream || role.value === "spectator";
    }),
    effect(() => {
      void [encounter.value, image.value, viewport.value, isEmpty.value, hasOwn.value];
      if (touched) return;
      cancelAnimationFrame(flight);
      camera.value = untracked(opening);
    }),
    effect(() => {
      if (!following.value) return;
      const next = acting.value.flatMap((id) => [id, ...targetsOf(combatants.value[id]?.feat)]);
      follow(struck.value.length > 0 ? struck.value : next);
    }),
    // An explorer who nears the screen's edge must see what lies ahead.
    ownPlaces.subscribe((places) => {
      const moved = Object.keys(places).filter((id) => places[id] !== lastPlaces[id]);
      const box = board.peek().sight ? boxOf(moved) : null;
      lastPlaces = places;
      const { zoom } = camera.peek();
      if (box && !isOnScreen(box, LOOK_AHEAD_PX / zoom)) flyTo({ ...middleOf(box), zoom });
    }),
    effect(() => {
      // Within a fight the camera stays, since a click that is on its way must not land on someone else.
      const isNew = isFighting.value ? !wasFighting : role.value === "player" && met.value > lastMet;
      [wasFighting, lastMet] = [isFighting.value, met.value];
      if (isNew) untracked(showMeeting);
    }),
    onPlayCards((cards) => {
      const feats = cards.filter((card) => card.kind === "feat");
      const ids = feats.flatMap((card) => [card.actor ?? [], card.target ?? []].flat());
      if (ids.length > 0 || cards.some((card) => card.kind === "initiative")) struck.value = ids;
    }),
    onReveal((id) => {
      const [box, centre] = [boxOf([id]), centreOfToken(id)];
      if (box && centre && !isOnScreen(box)) flyTo({ ...centre, zoom: camera.value.zoom });
    }),
    () => cancelAnimationFrame(flight),
  ];
}
