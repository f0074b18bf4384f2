/** Combatants who are not on the board, to be dragged or clicked onto it. */

import { useComputed } from "@preact/signals";
import { EyeOff } from "lucide-preact";
import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import { cornerOf } from "../../geometry/grid";
import { minus } from "../../geometry/plane";
import { combatants, initials, listNames, sideColour } from "../../session";
import { Button } from "../../ui";
import { dragTokens } from "../input/dragging";
import { pointerOf } from "../input/gesture";
import { advance, begin, cancelPress, finish, press } from "../input/pointers";
import {
  offBoard,
  placeOneByOne,
  placeOnScreen,
  placeSideBySide,
  placesByClick,
  placing,
  stopPlacing,
} from "../model/placing";
import { tool } from "../model/state";

interface Props {
  surface: RefObject<HTMLElement | null>;
}

function Chip({ id, surface }: Props & { id: string }) {
  const combatant = useComputed(() => combatants.value[id]).value;
  const wasDragged = useRef(false);
  const goesUp = useRef<boolean>(undefined);
  if (!combatant) return null;
  const pointerAt = (event: PointerEvent) => pointerOf(event, surface.current ?? document.body);
  const pickUp = (event: PointerEvent) => {
    const start = pointerAt(event);
    goesUp.current = undefined;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    begin(
      event.pointerId,
      start,
      dragTokens(id, new Map([[id, cornerOf(start.at, combatant.size)]]), start.at),
    );
  };
  const move = (event: PointerEvent) => {
    advance(event.pointerId, pointerAt(event));
    if (!press.value?.dragged) return;
    const by = minus(pointerAt(event).pixel, press.value.start.pixel);
    goesUp.current ??= Math.abs(by.y) > Math.abs(by.x);
  };
  const letGo = (event: PointerEvent) => {
    wasDragged.current = press.value?.dragged ?? true;
    const isOverBoard = surface.current?.contains(document.elementFromPoint(event.clientX, event.clientY));
    if (isOverBoard) finish(event.pointerId, pointerAt(event));
    else cancelPress();
  };
  const click = ({ detail }: MouseEvent) => {
    // A keyboard cannot point at a place, but its arrows move the token on from the middle of the screen.
    const isKeyboard = detail === 0;
    if (!isKeyboard && wasDragged.current) return;
    if (isKeyboard || !placesByClick.value) void placeOnScreen([id]);
    else placeOneByOne([id]);
  };
  return (
    <button
      type="button"
      class="board-chip"
      aria-label={`Place ${combatant.name}`}
      onPointerDown={pickUp}
      onPointerMove={move}
      // As on the board, a quick drag must not become a fling.
      onTouchMove={(event) => goesUp.current && event.preventDefault()}
      onPointerUp={letGo}
      onPointerCancel={cancelPress}
      onClick={click}
    >
      <span aria-hidden="true" style={{ borderColor: sideColour(combatant.side) }}>
        {initials(combatant.name)}
      </span>
      {combatant.name}
      {combatant.hidden && <EyeOff class="secret" size={14} role="img" aria-label="hidden" />}
    </button>
  );
}

function Placing() {
  const [[first = [], ...others], all] = [placing.value, placing.value.flat()];
  const isOneByOne = others.some(
    (group) => combatants.value[group[0] ?? ""]?.side === combatants.value[first[0] ?? ""]?.side,
  );
  return (
    <section class="board-bar board-tray board-placing" aria-label="Placing">
      <strong role="status">
        Click where {listNames(first)} {first.length > 1 ? "stand" : "stands"}
      </strong>
      {first.length > 1 && (
        <Button small onClick={() => placeOneByOne(all)}>
          One by one
        </Button>
      )}
      {isOneByOne && (
        <Button small onClick={() => placeSideBySide(all)}>
          All together
        </Button>
      )}
      <Button small kind="ghost" onClick={stopPlacing}>
        Later
      </Button>
    </section>
  );
}

export function Tray({ surface }: Props) {
  const ids = offBoard.value;
  if (ids.length === 0 || tool.value !== "select") return null;
  return (
    <>
      {placing.value.length > 0 && <Placing />}
      <section class="board-bar board-tray" aria-label="Not on the board">
        <span class="eyebrow">Drag on</span>
        <div class="board-chips">
          {ids.map((id) => (
            <Chip key={id} id={id} surface={surface} />
          ))}
        </div>
        {ids.length > 1 && placing.value.length === 0 && (
          <Button small onClick={() => (placesByClick.value ? placeSideBySide : placeOnScreen)(ids)}>
            Place all
          </Button>
        )}
      </section>
    </>
  );
}
