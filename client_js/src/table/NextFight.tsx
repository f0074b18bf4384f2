import { useState } from "preact/hooks";
import { api, encounter, hostKey, type ListedEncounter, live, nameOf } from "../session";
import { Checkbox, FormDialog, TextField, useAnswer } from "../ui";
import { party } from "./party";

const BY_LINK = "link";

/** The host's other tables that this party could move into. */
async function preparedTables(signal: AbortSignal): Promise<ListedEncounter[]> {
  const key = hostKey.value;
  const all = key ? await api<ListedEncounter[]>("api/encounters", { key, signal }) : [];
  return all.filter(
    (each) => each.ruleset === live.value.ruleset && each.id !== encounter.value && !each.archived,
  );
}

const tokenIn = (link: string) => link.trim().replace(/^.*\/table\/|\?.*$/g, "");

export function NextFight({ onClose }: { onClose(): void }) {
  const [place, setPlace] = useState("");
  const [link, setLink] = useState("");
  const [name, setName] = useState("");
  const [rest, setRest] = useState(false);
  const tables = useAnswer(preparedTables, []).answer ?? [];
  const chosen = tables.find((each) => each.id === place);
  const moveOn = async () => {
    const into = place === BY_LINK ? tokenIn(link) : chosen?.gm;
    await api("api/table/next", { json: { name: name.trim() || null, rest, into } });
    onClose();
  };
  return (
    <FormDialog title="Next fight with this party" action="Move on" run={moveOn} onClose={onClose}>
      <p class="muted">
        Everyone moves to a new table at once, with the same seats and links. This one stays on the host's
        start page.
      </p>
      <label class="field">
        <span>Where to</span>
        <select value={place} onChange={(event) => setPlace(event.currentTarget.value)}>
          <option value="">An empty board</option>
          {tables.map((each) => (
            <option key={each.id} value={each.id}>
              {each.name}
            </option>
          ))}
          <option value={BY_LINK}>A prepared table, by its GM's link…</option>
        </select>
      </label>
      {place === BY_LINK && (
        <TextField
          required
          maxLength={2000}
          label="The GM's link to that table"
          value={link}
          onChange={setLink}
        />
      )}
      {place && (
        <p class="hint">
          The party enters a copy of that table, beside any combatant there that a player may take. With none,
          and walls or fog, you put them on the map yourself.
        </p>
      )}
      <TextField
        required={!place}
        label="Name of the next fight"
        placeholder={chosen?.name}
        value={name}
        onChange={setName}
      />
      <div class="field">
        <span>Coming along</span>
        <p>{party().map(nameOf).join(", ") || "No combatant belongs to a player yet."}</p>
      </div>
      <Checkbox
        label="They rest first, and their wounds and conditions are gone"
        checked={rest}
        onChange={setRest}
      />
    </FormDialog>
  );
}
