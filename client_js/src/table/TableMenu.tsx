import { Flag, Hand, Menu as MenuIcon, Pause, Play, Volume2, VolumeX } from "lucide-preact";
import { TableItems } from "../dialogs/entrances";
import { canAct, isGm, isSeated, paused, phase, send } from "../session";
import { Menu, MenuItem } from "../ui";
import { askMyChoices, sound } from "./preferences";

export function TableMenu() {
  const fighting = phase.value === "declare" || phase.value === "resolve";
  return (
    <Menu icon={MenuIcon} label="Table menu">
      <TableItems />
      {isSeated.value && (
        <MenuItem
          icon={sound.value ? VolumeX : Volume2}
          onClick={() => {
            sound.value = !sound.value;
          }}
        >
          {sound.value ? "No sound on my move" : "Sound on my move"}
        </MenuItem>
      )}
      {isGm.value && (
        <>
          <MenuItem
            icon={Hand}
            onClick={() => {
              askMyChoices.value = !askMyChoices.value;
            }}
          >
            {askMyChoices.value ? "Let my combatants choose alone" : "Ask me my combatants' choices"}
          </MenuItem>
          <MenuItem
            icon={paused.value ? Play : Pause}
            onClick={() => send({ type: "pause", paused: !paused.value })}
          >
            {paused.value ? "Resume" : "Pause"}
          </MenuItem>
          <MenuItem
            icon={Flag}
            danger
            disabled={!fighting || !canAct.value}
            onClick={() => send({ type: "end" })}
          >
            End the fight
          </MenuItem>
        </>
      )}
    </Menu>
  );
}
