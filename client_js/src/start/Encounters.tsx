import {
  Archive,
  ArchiveRestore,
  Compass,
  EllipsisVertical,
  Flag,
  type LucideIcon,
  Pencil,
  PencilRuler,
  Trash2,
} from "lucide-preact";
import { useState } from "preact/hooks";
import {
  apiFetch,
  type Call,
  forgetTable,
  goToTable,
  hostKey,
  type ListedEncounter,
  type RulesetSummary,
  showError,
} from "../session";
import { askText, Button, confirm, Menu, MenuItem, matchesSearch } from "../ui";

interface Props {
  encounters: ListedEncounter[];
  rulesets: RulesetSummary[];
  onChange(): void;
}

const NEWEST = 40;
const SEARCH_FROM = 2;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const OUTSIDE_A_FIGHT: Record<string, [string, LucideIcon]> = {
  setup: ["Setting up", PencilRuler],
  explore: ["Exploring", Compass],
  over: ["Over", Flag],
};

const rulesetName = (fight: ListedEncounter, rulesets: RulesetSummary[]) =>
  rulesets.find((each) => each.id === fight.ruleset)?.name ?? fight.ruleset;

function Fight({ fight, rulesets, onChange }: Omit<Props, "encounters"> & { fight: ListedEncounter }) {
  const { name, archived, phase, round } = fight;
  const change = async (call: Call) => {
    const done = await apiFetch(`api/encounters/${fight.id}`, { ...call, key: hostKey.value }).catch(
      showError,
    );
    if (done && call.method === "DELETE") forgetTable(fight.gm);
    onChange();
  };
  const rename = async () => {
    const typed = await askText({ title: "Rename the fight", label: "Name", value: name, action: "Rename" });
    if (typed) await change({ method: "PATCH", json: { name: typed } });
  };
  const remove = async () => {
    const text = "Its log, maps and links are deleted for everyone. This cannot be undone.";
    if (await confirm({ title: `Delete ${name}?`, text, action: "Delete", danger: true }))
      await change({ method: "DELETE" });
  };
  const system = rulesetName(fight, rulesets);
  const [stage, Icon] = OUTSIDE_A_FIGHT[phase] ?? [`Round ${round}`];
  return (
    <li>
      <button type="button" class="fight" onClick={() => goToTable(fight.gm)}>
        <span class="fight-round" aria-hidden="true">
          {Icon ? <Icon size={18} /> : round}
        </span>
        <span class="grow">
          <b class="clip">{name}</b>
          <small>
            {stage} · {system} · {fight.combatants} in the fight · {WHEN.format(fight.updated_ms)}
          </small>
        </span>
      </button>
      <Menu icon={EllipsisVertical} label={`More for ${name}`}>
        <MenuItem icon={Pencil} onClick={rename}>
          Rename…
        </MenuItem>
        <MenuItem
          icon={archived ? ArchiveRestore : Archive}
          onClick={() => change({ method: "PATCH", json: { archived: !archived } })}
        >
          {archived ? "Bring back" : "Archive"}
        </MenuItem>
        <MenuItem danger icon={Trash2} onClick={remove}>
          Delete…
        </MenuItem>
      </Menu>
    </li>
  );
}

function Fights({ encounters, ...rest }: Props) {
  const [all, setAll] = useState(false);
  const shown = all ? encounters : encounters.slice(0, NEWEST);
  return (
    <>
      <ul class="bare fights">
        {shown.map((fight) => (
          <Fight key={fight.id} fight={fight} {...rest} />
        ))}
      </ul>
      {shown.length < encounters.length && (
        <Button class="all-fights" onClick={() => setAll(true)}>
          Show all {encounters.length.toLocaleString()}
        </Button>
      )}
    </>
  );
}

export function Encounters({ encounters, ...rest }: Props) {
  const [search, setSearch] = useState("");
  const found = encounters
    .filter((each) =>
      matchesSearch(
        `${each.name} ${rulesetName(each, rest.rulesets)} ${WHEN.format(each.updated_ms)}`,
        search,
      ),
    )
    .sort((a, b) => b.updated_ms - a.updated_ms);
  const archived = found.filter((each) => each.archived);
  return (
    <section>
      <div class="fights-head">
        <h2>Your fights</h2>
        {(search || encounters.length >= SEARCH_FROM) && (
          <input
            type="search"
            aria-label="Search fights"
            placeholder="Search by name, rules or date"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      <Fights encounters={found.filter((each) => !each.archived)} {...rest} />
      {found.length === 0 && <p class="empty">No fight matches that.</p>}
      {archived.length > 0 && (
        <details class="fold" open={Boolean(search) || undefined}>
          <summary>Archived ({archived.length})</summary>
          <Fights encounters={archived} {...rest} />
        </details>
      )}
    </section>
  );
}
