/** The first tool: select, aim, drag tokens, and draw a box around several. */

import { panned } from "../../geometry/camera";
import { boxBetween, holds, minus } from "../../geometry/plane";
import { activate, aiming, canAct, canControl, canMove, combatants, select, selected } from "../../session";
import { COLOUR } from "../canvas/pen";
import { steer } from "../model/framing";
import { camera, centreOfToken, footprint } from "../model/state";
import { carry } from "./dragging";
import { type Gesture, type Hand, show, tokenUnder, wipe } from "./gesture";
import { turnByHandle } from "./turning";

export function pan(start: Hand): Gesture {
  let last = start.pixel;
  return {
    drag({ pixel }) {
      steer(panned(camera.value, minus(pixel, last)));
      last = pixel;
    },
  };
}

function boxSelect(start: Hand): Gesture {
  return {
    drag: ({ at }) =>
      show((pen) => {
        pen.rounded(boxBetween(pen.pixel(start.at), pen.pixel(at)), 3);
        pen.fill(`${COLOUR.past}22`).stroke(COLOUR.past, 1.5);
      }),
    drop({ at, adds }) {
      wipe();
      const inside = Object.keys(combatants.value).filter((id) => {
        const centre = centreOfToken(id);
        return centre && canControl(id) && holds(boxBetween(start.at, at), centre);
      });
      select([...new Set([...(adds ? selected.value : []), ...inside])]);
    },
    cancel: wipe,
  };
}

/** Dragging one of the selection takes all of it; dragging another leaves the selection as it is. */
function carryFrom(id: string, start: Hand): Gesture {
  const ids = selected.value.includes(id) ? selected.value.filter(canMove) : [id];
  const corners = ids.flatMap((each) => {
    const token = footprint(each);
    return token ? [[each, token.at] as const] : [];
  });
  return carry(id, new Map(corners), start.at);
}

export function selecting(start: Hand): Gesture {
  const id = tokenUnder(start);
  const onGround = start.touch || !canAct.value ? pan : boxSelect;
  return {
    ...(turnByHandle(start) ?? (id && canMove(id) ? carryFrom(id, start) : (id ? pan : onGround)(start))),
    tap({ adds }) {
      if (id) activate(id, adds);
      else if (aiming.value) aiming.value = false;
      else if (!adds) select([]);
    },
  };
}
