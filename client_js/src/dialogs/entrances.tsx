/** The buttons and menu items that lead to the dialogs. */
import { useComputed } from "@preact/signals";
import { BookMarked, Calculator, Keyboard, Send, Settings, Sheet, SkipForward, Users } from "lucide-preact";
import { api, canAct, isGm, phase, seats, showError, useShortcut } from "../session";
import { Button, MenuItem, toast } from "../ui";
import {
  openInvite,
  openLibrary,
  openNextFight,
  openPeople,
  openRoster,
  openSettings,
  openShortcuts,
} from "./open";
import "./entrances.css";

export function InviteButton() {
  const alone = useComputed(() => Object.keys(seats.value).length < 2).value;
  return (
    <Button class={alone ? "invite alone" : "invite"} icon={Send} label="Invite" onClick={openInvite}>
      <span>Invite</span>
    </Button>
  );
}

export function RosterButtons() {
  return (
    <>
      <Button small icon={BookMarked} label="Library" disabled={!canAct.value} onClick={openLibrary} />
      <Button
        small
        class="import"
        icon={Sheet}
        label="Import a roster"
        disabled={!canAct.value}
        onClick={() => openRoster()}
      >
        {phase.value === "setup" && <span>Import</span>}
      </Button>
    </>
  );
}

export function TableItems() {
  useShortcut({ group: "Help", keys: ["?"], label: "List the shortcuts", run: openShortcuts });
  return (
    <>
      {isGm.value && (
        <>
          <MenuItem icon={Users} onClick={openPeople}>
            People…
          </MenuItem>
          <MenuItem icon={Settings} onClick={openSettings}>
            Settings and house rules…
          </MenuItem>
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
    </>
  );
}

export async function saveToLibrary(ids: string[]): Promise<void> {
  const names: string[] = [];
  for (const combatant of ids) {
    const saved = await api<{ name: string }>("api/table/library", { json: { combatant } }).catch(showError);
    if (!saved) return;
    names.push(saved.name);
  }
  toast(`Saved to the library: ${names.join(", ")}.`);
}
