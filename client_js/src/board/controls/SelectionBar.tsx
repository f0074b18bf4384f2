/** What can be done with the selected tokens, and what the next click will do. */

import { useComputed } from "@preact/signals";
import {
  ArrowUpFromLine,
  CircleOff,
  Copy,
  Crosshair,
  Ellipsis,
  Eye,
  EyeOff,
  Flame,
  Image,
  ImageOff,
  PackageOpen,
  RotateCw,
  Scaling,
  Trash,
  X,
} from "lucide-preact";
import { duplicate } from "../../combatants/duplicate";
import { cellsIn } from "../../geometry/ruler";
import { MAX_RANGE } from "../../geometry/walls";
import {
  actors,
  aiming,
  board,
  byTurns,
  canControl,
  canStrike,
  combatants,
  declareByClick,
  isGm,
  isOrdered,
  nameOf,
  needsWay,
  select,
  selected,
} from "../../session";
import { Button, Menu, MenuItem, opener, pickFile } from "../../ui";
import * as actions from "../model/actions";
import { areaToAim } from "../model/areas";
import { placing } from "../model/placing";
import { tool } from "../model/state";

const SIZES = [0.5, 1, 2, 3, 4, 6];
const TORCH_METRES = 9;

const openSenses = opener(async () => (await import("./Senses")).Senses);

async function choosePicture(): Promise<void> {
  const ids = selected.value;
  const file = await pickFile("image/*");
  if (file) await actions.setPicture(ids, file);
}

function More() {
  const chosen = selected.value.map((id) => combatants.value[id]);
  const canShift = actions.movable.value.length > 0;
  return (
    <Menu small icon={Ellipsis} label="More for this token">
      <MenuItem icon={Image} onClick={choosePicture}>
        Choose a picture
      </MenuItem>
      {chosen.some((each) => each?.picture) && (
        <MenuItem icon={ImageOff} onClick={() => actions.update({ picture: null })}>
          Remove the picture
        </MenuItem>
      )}
      {canShift && chosen.some((each) => each?.facing !== null) && (
        <MenuItem icon={CircleOff} onClick={() => actions.face(() => null)}>
          Face no way in particular
        </MenuItem>
      )}
      {canShift && (
        <MenuItem icon={ArrowUpFromLine} onClick={openSenses}>
          {isGm.value ? "Height, torch and darkvision…" : "Height…"}
        </MenuItem>
      )}
      {canShift && (isGm.value || !needsWay.value) && (
        <MenuItem icon={PackageOpen} onClick={actions.takeOff}>
          Take off the board
        </MenuItem>
      )}
      {isGm.value && (
        <MenuItem icon={Trash} danger onClick={actions.remove}>
          Remove from the fight
        </MenuItem>
      )}
    </Menu>
  );
}

function TorchButton() {
  const { sight, dark } = board.value;
  if (!sight || !dark) return null;
  const isLit = selected.value.every((id) => combatants.value[id]?.torch);
  const torch = isLit ? 0 : Math.min(cellsIn(TORCH_METRES, board.value), MAX_RANGE);
  return (
    <Button
      small
      icon={Flame}
      label="Carries a torch"
      pressed={isLit}
      onClick={() => actions.update({ torch })}
    />
  );
}

function GmButtons() {
  const isHidden = actions.allHidden.value;
  return (
    <>
      <Button
        small
        icon={isHidden ? Eye : EyeOff}
        label={isHidden ? "Reveal token" : "Hide token"}
        onClick={actions.toggleHidden}
      />
      <TorchButton />
      <Button small icon={Copy} label="Duplicate token" onClick={() => duplicate(selected.value)} />
      <Menu small icon={Scaling} label="Token size">
        {SIZES.map((size) => (
          <MenuItem key={size} onClick={() => actions.update({ size })}>
            {size < 1 ? "Half a cell" : `${size} × ${size}`}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}

export function SelectionBar() {
  // As text, so that a patch that changes none of it renders nothing.
  const title = useComputed(() => {
    const ids = selected.value;
    const isShown =
      tool.value === "select" &&
      placing.value.length === 0 &&
      ids.every(canControl) &&
      ids.some((id) => combatants.value[id]?.at);
    return !isShown ? "" : ids.length > 1 ? `${ids.length} selected` : nameOf(ids[0] ?? "");
  }).value;
  const isAiming = useComputed(
    () => actors.value.length > 0 && (aiming.value || !isOrdered.value || (byTurns.value && canStrike.value)),
  ).value;
  const canShift = useComputed(() => actions.movable.value.length > 0).value;
  if (!title) return null;
  // A finger's tap only places an area.
  const area = areaToAim.value;
  return (
    <div class="board-bar board-selection" role="toolbar" aria-label="Selected tokens">
      <div class="board-chosen">
        <strong class="clip">{title}</strong>
        {isAiming && (
          <span class="board-aim">
            <Crosshair size={13} aria-hidden="true" />
            {area ? "Aim the area" : aiming.value ? "Pick the target" : "Pick a foe to attack"}
            {isGm.value && <span class="board-mouse">· right-click selects</span>}
          </span>
        )}
      </div>
      {area?.at ? (
        <Button
          small
          kind="primary"
          onClick={() => declareByClick((combatant) => ({ combatant, feat: area }))}
        >
          Use it here
        </Button>
      ) : null}
      {canShift && <Button small icon={RotateCw} label="Turn token" onClick={() => actions.turn(1)} />}
      {isGm.value && <GmButtons />}
      <More />
      <Button small icon={X} label="Clear the selection" onClick={() => select([])} />
    </div>
  );
}
