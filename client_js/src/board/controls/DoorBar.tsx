/** What the GM can do with the door that they have picked. */
import { DoorClosed, DoorOpen, EyeOff, Grid2x2, Lock, X } from "lucide-preact";
import { doors, isGm, selected } from "../../session";
import { Button, useWhileMounted } from "../../ui";
import { chosenDoor, setDoor } from "../model/doors";

function close(): void {
  chosenDoor.value = null;
}

export function DoorBar() {
  useWhileMounted(() => [selected.subscribe((ids) => ids.length > 0 && close())]);
  const door = doors.value.find(({ id }) => id === chosenDoor.value);
  if (!door || !isGm.value) return null;
  const { id, open, locked = false, secret = false, window } = door;
  return (
    <div class="board-bar board-door" role="toolbar" aria-label={window ? "Window" : "Door"}>
      <Button small icon={open ? DoorClosed : DoorOpen} onClick={() => setDoor(id, { open: !open })}>
        {open ? "Close" : "Open"}
      </Button>
      <Button
        small
        kind="ghost"
        icon={Lock}
        pressed={locked}
        onClick={() => setDoor(id, { locked: !locked })}
      >
        Locked
      </Button>
      <Button
        small
        kind="ghost"
        icon={EyeOff}
        pressed={secret}
        onClick={() => setDoor(id, { secret: !secret })}
      >
        Secret
      </Button>
      <Button
        small
        kind="ghost"
        icon={window ? DoorClosed : Grid2x2}
        onClick={() => setDoor(id, { window: !window })}
      >
        {window ? "Make it a door" : "Make it a window"}
      </Button>
      <Button small icon={X} label="Done with this door" onClick={close} />
    </div>
  );
}
