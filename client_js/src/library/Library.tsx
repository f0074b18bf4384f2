import { BookmarkPlus, Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { freeNames } from "../combatants/numbering";
import { noteArrivals, placeAll } from "../combatants/placing";
import { api, live, ruleset, send, showError } from "../session";
import { Button, confirm, Dialog, Menu, MenuItem, TextField, toast, useAnswer } from "../ui";
import { saveToLibrary } from "./save";
import { describe, LIBRARY, namesakes, type Saved } from "./saved";

const MOST_SHOWN = 100;
const SEARCH_FROM = 8;

async function enlist(id: string): Promise<void> {
  const saved = await api<Omit<Saved, "id">>(`${LIBRARY}/${id}/use`, { method: "POST" }).catch(showError);
  if (!saved) return;
  const present = Object.values(live.peek().combatants);
  const secret = present.flatMap((each) => [each.name, each.alias ?? ""]);
  // A name that players read is numbered among those that they know, or its number would tell of the others.
  const shown = saved.hidden
    ? secret
    : present.filter((each) => !each.concealed).map((each) => each.alias || each.name);
  const [name = saved.name] = freeNames(saved.name, 1, saved.alias ? secret : shown);
  const [alias = ""] = saved.alias ? freeNames(saved.alias, 1, shown) : [];
  const [at] = placeAll([saved]);
  const ack = await send({ type: "add_combatant", ...saved, name, alias, at });
  if (!ack) return;
  noteArrivals(ack.ids, [saved]);
  toast(`${name} joins the fight.`);
}

// One at a time, so that quick clicks each find a free name and a free cell.
let enlisting = Promise.resolve();

export function Library({ onClose }: { onClose(): void }) {
  const [changes, setChanges] = useState(0);
  const [sought, setSought] = useState("");
  const { answer, problem } = useAnswer((signal) => api<Saved[]>(LIBRARY, { signal }), [changes]);
  const changed = () => setChanges((count) => count + 1);
  const forget = async ({ id, name }: Saved) => {
    const text = "It leaves the library for good. Fights that it is in keep it.";
    if (!(await confirm({ title: `Forget ${name}?`, text, action: "Forget", danger: true }))) return;
    await api(`${LIBRARY}/${id}`, { method: "DELETE" }).then(changed, showError);
  };
  const found = (answer ?? []).filter((each) =>
    `${each.name} ${each.side}`.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  const present = Object.entries(live.value.combatants);
  const footer = present.length > 0 && (
    <Menu icon={BookmarkPlus} text="Save one from this fight…" label="Save one from this fight">
      {present.map(([id, { name }]) => (
        <MenuItem key={id} onClick={() => saveToLibrary([id]).then(changed)}>
          {name}
        </MenuItem>
      ))}
    </Menu>
  );
  return (
    <Dialog title="Library" footer={footer} onClose={onClose}>
      <p class="muted">
        Combatants saved here can join any {ruleset.value?.name} fight on this server. All its GMs can see
        them, notes included.
      </p>
      {problem}
      {answer?.length === 0 && <p class="empty">Nobody is saved yet.</p>}
      {(sought || (answer?.length ?? 0) >= SEARCH_FROM) && (
        <TextField label="Search" value={sought} onChange={setSought} />
      )}
      <ul class="bare recruits">
        {found.slice(0, MOST_SHOWN).map((each) => (
          <li key={each.id} class="row">
            <b class="clip">
              <bdi>{each.name}</bdi>
            </b>
            <span class="grow hint clip">{describe(each, namesakes(each.name, found))}</span>
            <Button
              small
              icon={Plus}
              label={`Add ${each.name}`}
              onClick={() => {
                enlisting = enlisting.then(() => enlist(each.id));
              }}
            >
              Add
            </Button>
            <Button small icon={Trash2} label={`Forget ${each.name}`} onClick={() => forget(each)} />
          </li>
        ))}
      </ul>
      {found.length > MOST_SHOWN && <p class="hint">Search to find the other {found.length - MOST_SHOWN}.</p>}
    </Dialog>
  );
}
