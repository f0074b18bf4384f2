import {
  Calculator,
  Compass,
  Flag,
  Hand,
  Hourglass,
  Keyboard,
  Menu as MenuIcon,
  Pause,
  Play,
  Settings,
  SkipForward,
  Tent,
  Users,
  Volume2,
  VolumeX,
  Zap,
} from "lucide-preact";
import { openPeople } from "../people/open";
import { askMyChoices, canAct, hasBegun, isGm, isSeated, outlook, paused, send, sound } from "../session";
import { Menu, MenuItem, useShortcut } from "../ui";
import { openNextFight, openPassTime, openRest, openSettings, openShortcuts, openSurprise } from "./open";

function OutsideAFight() {
  return (
    <>
      {hasBegun.value ? (
        <MenuItem icon={Tent} onClick={openRest}>
          Rest here…
        </MenuItem>
      ) : (
        <MenuItem icon={Compass} onClick={() => send({ type: "explore" })}>
          Explore without a fight
        </MenuItem>
      )}
      {hasBegun.value && (
        <MenuItem icon={Hourglass} onClick={openPassTime}>
          Let time pass…
        </MenuItem>
      )}
      <MenuItem icon={Zap} onClick={openSurprise}>
        Start with a surprise round…
      </MenuItem>
    </>
  );
}

export function TableMenu() {
  useShortcut({ group: "Help", keys: ["?"], label: "List the shortcuts", run: openShortcuts });
  const fighting = outlook.value.commands.includes("end");
  return (
    <Menu icon={MenuIcon} label="Table menu">
      {isGm.value && (
        <>
          <MenuItem icon={Users} onClick={openPeople}>
            People…
          </MenuItem>
          <MenuItem icon={Settings} onClick={openSettings}>
            Settings and house rules…
          </MenuItem>
          {!fighting && canAct.value && <OutsideAFight />}
          <MenuItem icon={SkipForward} onClick={openNextFight}>
            Next fight with this party…
          </MenuItem>
          <hr />
        </>
      )}
      <MenuItem icon={Calculator} onClick={() => open("#/calculator", "_blank", "noopener")}>
        Sheet calculator
      </MenuItem>
      <MenuItem icon={Keyboard} onClick={openShortcuts}>
        Keyboard shortcuts
      </MenuItem>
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
