import { useState } from "preact/hooks";
import { api, live } from "../session";
import { Checkbox, FormDialog, TextField } from "../ui";

export function NextFight({ onClose }: { onClose(): void }) {
  const [name, setName] = useState("");
  const [rest, setRest] = useState(false);
  const party = Object.values(live.value.combatants).filter((each) => each.playable || each.seat);
  const moveOn = async () => {
    await api("api/table/next", { json: { name: name.trim(), rest } });
    onClose();
  };
  return (
    <FormDialog title="Next fight with this party" action="Move on" run={moveOn} onClose={onClose}>
      <p class="muted">
        Everyone moves to a new table at once, with the same seats and links. This fight stays on the host's
        start page.
      </p>
      <TextField required label="Name of the next fight" value={name} onChange={setName} />
      <div class="field">
        <span>Coming along</span>
        <p>{party.map((each) => each.name).join(", ") || "No combatant belongs to a player yet."}</p>
      </div>
      <Checkbox
        label="They rest first, and their wounds and conditions are gone"
        checked={rest}
        onChange={setRest}
      />
    </FormDialog>
  );
}
