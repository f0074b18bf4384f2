import { BookMarked, PawPrint, Sheet } from "lucide-preact";
import { canAct, hasBegun, ruleset } from "../session";
import { Button } from "../ui";
import { openBestiary, openLibrary, openRoster } from "./open";
import "./library.css";

export function RosterButtons() {
  const bestiaries = ruleset.value?.compendiums.filter((each) => !each.field) ?? [];
  return (
    <>
      {bestiaries.map((each) => (
        <Button
          key={each.id}
          small
          icon={PawPrint}
          label={each.title}
          disabled={!canAct.value}
          onClick={() => openBestiary(each)}
        />
      ))}
      <Button small icon={BookMarked} label="Library" disabled={!canAct.value} onClick={openLibrary} />
      <Button
        small
        class="import"
        icon={Sheet}
        label="Import a roster"
        disabled={!canAct.value}
        onClick={() => openRoster()}
      >
        {!hasBegun.value && bestiaries.length === 0 && <span>Import</span>}
      </Button>
    </>
  );
}
