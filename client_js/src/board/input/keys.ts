/** The board's keyboard shortcuts. */
import { duplicate } from "../../combatants/duplicate";
import { canAct, canControl, combatants, isGm, select } from "../../session";
import { addShortcut, type Shortcut } from "../../ui";
import { movable, nudge, remove, toggleHidden, turn } from "../model/actions";
import { chosenDoor, clickNearestDoor } from "../model/doors";
import { showFight, zoomBy } from "../model/framing";
import { placing, stopPlacing } from "../model/placing";
import { lookHere } from "../model/signals";
import { chosenTool, ruler, type Tool, tool, tools, wallStart } from "../model/state";
import { cancelPress, press } from "./pointers";

export const TOOL_KEYS = {
  select: { key: "v", label: "Select and move" },
  ruler: { key: "m", label: "Measure" },
  ping: { key: "p", label: "Ping" },
  draw: { key: "d", label: "Draw" },
  fog: { key: "f", label: "Fog" },
  walls: { key: "w", label: "Walls and sight" },
};

const DIRECTIONS: Record<string, { x: number; y: number }> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function cancelTool(): void {
  if (press.value) cancelPress();
  else if (ruler.value.length > 0) ruler.value = [];
  else if (wallStart.value) wallStart.value = null;
  else if (chosenDoor.value) chosenDoor.value = null;
  else if (tool.value === "select") stopPlacing();
  else chosenTool.value = "select";
}

function shortcutsOf(surface: HTMLElement): Omit<Shortcut, "group">[] {
  const hasFocus = () => document.activeElement === surface;
  const canShift = () => hasFocus() && movable.value.length > 0;
  const canEdit = () => canShift() && isGm.value;
  return [
    ...Object.entries(TOOL_KEYS).map(([name, { key, label }]) => ({
      keys: [key],
      label,
      when: () => tools.value.includes(name as Tool),
      run: () => {
        chosenTool.value = name as Tool;
        surface.focus();
      },
    })),
    {
      keys: ["Escape"],
      label: "Put the tool down",
      when: () => !!press.value || !!chosenDoor.value || placing.value.length > 0 || tool.value !== "select",
      run: cancelTool,
    },
    { keys: ["+", "="], label: "Zoom in", run: () => zoomBy(1.3) },
    { keys: ["-"], label: "Zoom out", run: () => zoomBy(1 / 1.3) },
    { keys: ["0"], label: "Show the whole fight", run: showFight },
    { keys: ["g"], label: "Bring everyone to your view (GM)", when: () => isGm.value, run: lookHere },
    {
      keys: Object.keys(DIRECTIONS),
      label: "Move the selection, after a click on the board",
      when: canShift,
      run: ({ key, repeat }) => nudge(DIRECTIONS[key] ?? { x: 0, y: 0 }, repeat),
    },
    { keys: ["o"], label: "Open or close the door beside it", when: canShift, run: clickNearestDoor },
    { keys: ["q"], label: "Turn left", when: canShift, run: () => turn(-1) },
    { keys: ["e"], label: "Turn right", when: canShift, run: () => turn(1) },
    {
      keys: ["Mod+a"],
      label: "Select all of yours",
      when: () => hasFocus() && canAct.value,
      run: () => select(Object.keys(combatants.value).filter(canControl)),
    },
    { keys: ["h"], label: "Hide or reveal (GM)", when: canEdit, run: toggleHidden },
    { keys: ["Mod+d"], label: "Duplicate (GM)", when: canEdit, run: () => duplicate(movable.value) },
    { keys: ["Delete", "Backspace"], label: "Remove (GM)", when: canEdit, run: remove },
  ];
}

export function listenToKeys(surface: HTMLElement): () => void {
  let removers: (() => void)[] = [];
  const forget = () => {
    for (const remover of removers) remover();
  };
  // The last to register gets a shared key, and the board should while it has the focus.
  const register = () => {
    forget();
    removers = shortcutsOf(surface).map((each) => addShortcut({ ...each, group: "Board" }));
  };
  register();
  surface.addEventListener("focus", register);
  return () => {
    surface.removeEventListener("focus", register);
    forget();
  };
}
