/** The knobs of doors. They lie over the tokens, one of which stands beside every door that a player opens. */
import { grown, overlaps } from "../../geometry/plane";
import { boxAround } from "../../geometry/walls";
import { canAct, doors, isGm, type PlacedDoor } from "../../session";
import { COLOUR, type Pen } from "../canvas/pen";
import { chosenDoor, hoveredDoor, knobOf, knobRadius, opensByClick } from "../model/doors";

/** With more doors than this on the screen, only the one that is pointed at has its knob. */
const MOST_KNOBS = 120;

const SIGNS = {
  closed: new Path2D("M-.32 .5V-.5H.32V.5M-.52 .5H.52M.12 .04h.01"),
  open: new Path2D("M-.36 .5V-.5H.36V.5M-.54 .5H-.36M.36 .5H.54M-.36-.5L.06-.3V.62L-.36 .5"),
  locked: new Path2D("M-.4-.08H.4V.48H-.4ZM-.24-.08V-.28A.24 .24 0 0 1 .24-.28V-.08"),
  secret: new Path2D("M.28-.34C.1-.62-.34-.5-.28-.2C-.22 .04 .26-.04 .3 .22C.34 .52-.14 .62-.3 .34"),
  window: new Path2D("M-.42-.42H.42V.42H-.42ZM0-.42V.42M-.42 0H.42"),
};

function hintFor(door: PlacedDoor): string {
  const kind = [door.locked && "locked", door.secret && "secret", door.window ? "window" : "door"];
  const name = kind.filter(Boolean).join(" ");
  if (!opensByClick(door)) return `A ${name}: click to open or change it`;
  return `${door.open ? "Close" : "Open"} the ${name}${isGm.value ? " · right-click for more" : ""}`;
}

function paintKnob(pen: Pen, door: PlacedDoor, isLit: boolean): void {
  const knob = knobOf(door);
  if (!knob) return;
  const { open, locked, secret, window } = door;
  const sign = open ? "open" : locked ? "locked" : secret ? "secret" : window ? "window" : "closed";
  const colour = secret
    ? COLOUR.secret
    : sign === "locked"
      ? COLOUR.harm
      : window
        ? COLOUR.past
        : COLOUR.text;
  pen.at(pen.pixel(knob), knobRadius(pen.zoom) * (isLit ? 1.2 : 1), () => {
    pen.ctx.globalAlpha = open && !isLit ? 0.7 : 1;
    pen.circle({ x: 0, y: 0 }, 1).fill(COLOUR.plate);
    pen.stroke(isLit ? COLOUR.bright : `${colour}80`, isLit ? 0.16 : 0.09);
    pen.ctx.strokeStyle = colour;
    pen.ctx.lineWidth = 0.14;
    pen.ctx.stroke(SIGNS[sign]);
  });
}

export function paintKnobs(pen: Pen): void {
  if (!canAct.value) return;
  const shown = doors.value.filter(({ segment }) => overlaps(boxAround(segment), grown(pen.visible, 1)));
  for (const door of shown) {
    const isLit = door.id === hoveredDoor.value || door.id === chosenDoor.value;
    if (isLit || shown.length <= MOST_KNOBS) paintKnob(pen, door, isLit);
  }
  const hovered = shown.find(({ id }) => id === hoveredDoor.value && id !== chosenDoor.value);
  if (!hovered) return;
  const { x, y } = pen.pixel(knobOf(hovered) ?? hovered.segment[0]);
  pen.tag(hintFor(hovered), { x, y: y - 30 });
}
