/** The first tool: select, aim, drag tokens and drawings, and draw a box around several. */

import { panned } from "../../geometry/camera";
import { boxBetween, contains, minus } from "../../geometry/plane";
import {
  activate,
  aiming,
  canAct,
  canControl,
  combatants,
  type Data,
  declareByClick,
  featDraft,
  may,
  nameOf,
  select,
  selected,
} from "../../session";
import { toast } from "../../ui";
import { COLOUR } from "../canvas/pen";
import { aimArea, areaToAim } from "../model/areas";
import { chosenDoor, clickDoor } from "../model/doors";
import { steer } from "../model/framing";
import { placeNextAt, placing } from "../model/placing";
import { camera, centreOfToken, footprint } from "../model/state";
import { dragDrawing } from "./dragDrawing";
import { dragTokens } from "./dragging";
import { clearPreview, doorUnder, type Gesture, type Pointer, showPreview, tokenUnder } from "./gesture";
import { turnByHandle } from "./turning";

export function pan(start: Pointer): Gesture {
  let last = start.pixel;
  return {
    drag({ pixel }) {
      steer(panned(camera.value, minus(pixel, last)));
      last = pixel;
    },
  };
}

function boxSelect(start: Pointer): Gesture {
  return {
    drag: ({ at }) =>
      showPreview((pen) => {
        pen.rounded(boxBetween(pen.pixel(start.at), pen.pixel(at)), 3);
        pen.fill(`${COLOUR.past}22`).stroke(COLOUR.past, 1.5);
      }),
    drop({ at, adds }) {
      clearPreview();
      const inside = Object.keys(combatants.value).filter((id) => {
        const centre = centreOfToken(id);
        return centre && canControl(id) && contains(boxBetween(start.at, at), centre);
      });
      select([...new Set([...(adds ? selected.value : []), ...inside])]);
    },
    cancel: clearPreview,
  };
}

/** Dragging one of the selection takes all of it; dragging another leaves the selection as it is. */
function dragFrom(id: string, start: Pointer): Gesture {
  const ids = selected.value.includes(id) ? selected.value.filter((each) => may(each, "move")) : [id];
  const corners = ids.flatMap((each) => {
    const token = footprint(each);
    return token ? [[each, token.at] as const] : [];
  });
  return dragTokens(id, new Map(corners), start.at);
}

/** A mouse has shown what the area would catch, so its click declares. A finger's tap only shows that. */
function aimingArea(start: Pointer, inHand: Data): Gesture {
  return {
    ...pan(start),
    tap({ at, touch }) {
      const feat = aimArea(inHand, at);
      if (touch) featDraft.value = feat;
      else void declareByClick((combatant) => ({ combatant, feat }));
    },
  };
}

/** A drag from a token that cannot be moved pans instead, and tells its owner so. */
function panFrom(id: string, start: Pointer): Gesture {
  return { ...pan(start), drop: () => canControl(id) && toast(`${nameOf(id)} cannot be moved just now.`) };
}

export function selecting(start: Pointer): Gesture {
  if (areaToAim.value) return aimingArea(start, areaToAim.value);
  const [id, door] = [tokenUnder(start), doorUnder(start)];
  if (placing.value.length > 0 && !id) return { ...pan(start), tap: ({ at }) => placeNextAt(at) };
  const onGround = start.touch || !canAct.value ? pan : boxSelect;
  return {
    ...(turnByHandle(start) ??
      (id ? (may(id, "move") ? dragFrom : panFrom)(id, start) : (dragDrawing(start) ?? onGround(start)))),
    tap({ adds }) {
      chosenDoor.value = null;
      if (door) clickDoor(door);
      else if (id) activate(id, adds);
      else if (aiming.value) aiming.value = false;
      else if (!adds) select([]);
    },
  };
}
