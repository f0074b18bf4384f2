import { BookMarked, Sheet } from "lucide-preact";
import { canAct, hasBegun } from "../session";
import { Button } from "../ui";
import { openLibrary, openRoster } from "./open";
import "./library.css";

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
        {!hasBegun.value && <span>Import</span>}
      </Button>
    </>
  );
}
