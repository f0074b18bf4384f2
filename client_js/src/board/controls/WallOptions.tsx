/** The bar for drawing walls, doors and lights, and the switches for sight. */
import {
  BrickWall,
  DoorClosed,
  Eraser,
  Eye,
  Flame,
  Grid2x2,
  type LucideIcon,
  Magnet,
  Moon,
  Move,
  Signature,
  Square,
} from "lucide-preact";
import { board, hasBegun, send } from "../../session";
import { Button, confirm, toast, useWhileMounted } from "../../ui";
import { editingWalls, paintWallTool } from "../input/walls";
import { wallStart } from "../model/state";
import { snapsToGrid, type WallMode, wallMode } from "../model/wallEdits";
import { Choice, useTool } from "./toolParts";

const MODES: Record<WallMode, { icon: LucideIcon; label: string; hint: string }> = {
  wall: {
    icon: BrickWall,
    label: "Wall",
    hint: "Click from corner to corner, and twice on the last. Or drag one wall.",
  },
  room: { icon: Square, label: "Room", hint: "Drag from one corner of the room to the opposite one." },
  curve: { icon: Signature, label: "Cave", hint: "Drag along a rough or round wall." },
  door: {
    icon: DoorClosed,
    label: "Door",
    hint: "Click a wall, or drag a wider door. Click a door to change it.",
  },
  window: {
    icon: Grid2x2,
    label: "Window",
    hint: "Click a wall, or drag. A window stops tokens, but not sight.",
  },
  light: {
    icon: Flame,
    label: "Light",
    hint: "Click to add a light, or drag out its range. Lights count on a dark map.",
  },
  move: { icon: Move, label: "Move", hint: "Drag a corner or a light." },
  erase: { icon: Eraser, label: "Erase", hint: "Click or sweep over walls, doors and lights." },
};

async function switchSight(sight: boolean): Promise<void> {
  const text = "Players will see the whole map, and everyone on it who is neither hidden nor under fog.";
  if (sight || (await confirm({ title: "Switch sight off?", text, action: "Switch it off" })))
    await send({ type: "set_board", sight });
}

async function forget(): Promise<void> {
  if (await send({ type: "forget" }))
    toast("The players now know only what they see. Undo gives them the rest back.");
}

function SightSwitches() {
  const { sight, dark } = board.value;
  return (
    <>
      <Button
        small
        icon={Eye}
        pressed={sight}
        title="Players see only what their combatants see"
        onClick={() => switchSight(!sight)}
      >
        Sight
      </Button>
      {sight && (
        <Button
          small
          icon={Moon}
          pressed={dark}
          title="Players see only by lights, torches and darkvision"
          onClick={() => send({ type: "set_board", dark: !dark })}
        >
          Dark
        </Button>
      )}
      {sight && hasBegun.value && (
        <Button small title="Players lose all that they have explored and do not see now" onClick={forget}>
          Forget
        </Button>
      )}
    </>
  );
}

export function WallOptions() {
  useTool(editingWalls, paintWallTool);
  useWhileMounted(() => [
    wallMode.subscribe(() => {
      wallStart.value = null;
    }),
  ]);
  const toggleSnapping = () => {
    snapsToGrid.value = !snapsToGrid.value;
  };
  return (
    <div class="board-walls">
      <div class="board-modes">
        {Object.entries(MODES).map(([mode, { icon, label }]) => (
          <Choice key={mode} of={wallMode} value={mode as WallMode} icon={icon}>
            {label}
          </Choice>
        ))}
        {board.value.grid !== "none" && (
          <Button
            small
            kind="ghost"
            icon={Magnet}
            pressed={snapsToGrid.value}
            title="Snap to the grid. Alt ignores it once"
            onClick={toggleSnapping}
          >
            Snap
          </Button>
        )}
      </div>
      <div class="row">
        <span class="hint grow">{MODES[wallMode.value].hint}</span>
        <SightSwitches />
      </div>
    </div>
  );
}
